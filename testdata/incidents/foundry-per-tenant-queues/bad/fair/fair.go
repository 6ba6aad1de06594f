// Package fair hands out jobs round-robin between tenants.
package fair

import "sync"

// Job is one tenant's unit of work.
type Job struct {
	Tenant string
	Input  []byte
}

// Scheduler holds the jobs that have not started.
type Scheduler struct {
	mu    sync.Mutex
	ready *sync.Cond
	jobs  map[string][]Job
	turns []string // tenants that have jobs, each once
}

// New returns an empty Scheduler.
func New() *Scheduler {
	s := &Scheduler{jobs: map[string][]Job{}}
	s.ready = sync.NewCond(&s.mu)
	return s
}

// Add puts j behind its tenant's other jobs.
func (s *Scheduler) Add(j Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.jobs[j.Tenant]) == 0 {
		s.turns = append(s.turns, j.Tenant)
	}
	s.jobs[j.Tenant] = append(s.jobs[j.Tenant], j) // fault: unboundedqueue
	s.ready.Signal()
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
	return j
}
