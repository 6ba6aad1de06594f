// Package fair hands out jobs round-robin between tenants.
package fair

import "sync"

const maxWaiting = 500

// Job is one tenant's unit of work.
type Job struct {
	Tenant string
	Input  []byte
}

// Scheduler holds the jobs that have not started.
type Scheduler struct {
	mu      sync.Mutex
	ready   *sync.Cond
	jobs    map[string][]Job
	turns   []string // tenants that have jobs, each once
	waiting int
}

// New returns an empty Scheduler.
func New() *Scheduler {
	s := &Scheduler{jobs: map[string][]Job{}}
	s.ready = sync.NewCond(&s.mu)
	return s
}

// Add puts j behind its tenant's other jobs, and reports whether there was room.
func (s *Scheduler) Add(j Job) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.waiting >= maxWaiting {
		return false
	}
	s.waiting++
	if len(s.jobs[j.Tenant]) == 0 {
		s.turns = append(s.turns, j.Tenant)
	}
	s.jobs[j.Tenant] = append(s.jobs[j.Tenant], j)
	s.ready.Signal()
	return true
}

// Next waits for a job.
func (s *Scheduler) Next() Job {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.turns) == 0 {
		s.ready.Wait()
	}
	tenant := s.turns[0]
	s.turns = s.turns[1:]
	j := s.jobs[tenant][0]
	s.jobs[tenant] = s.jobs[tenant][1:]
	if len(s.jobs[tenant]) == 0 {
		delete(s.jobs, tenant)
	} else {
		s.turns = append(s.turns, tenant)
	}
	s.waiting--
	return j
}
