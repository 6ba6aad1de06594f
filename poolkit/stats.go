package poolkit

// Stats is a snapshot of a pool.
//
// Each task that a submit did not refuse is counted, when it is over, in exactly
// one of Completed, CallerRan, Discarded, Cancelled and Drained.
type Stats struct {
	Name  string
	State State

	CoreWorkers int
	MaxWorkers  int
	Workers     int // busy or idle
	Active      int // workers that have a task
	PeakWorkers int

	Queued   int // tasks in the queue; a cancelled future stays there until a worker skips it
	Capacity int // of the queue; 0 for Handoff
	Blocked  int // submitters that wait for room

	Completed uint64 // tasks and batch items that ran on a worker, whatever their outcome
	CallerRan uint64 // tasks that ran on their submitter
	Discarded uint64 // tasks that a policy dropped
	Cancelled uint64 // tasks that were cancelled before they started
	Drained   uint64 // tasks that ShutdownNow took out of the queue
	Rejected  uint64 // submits that failed, or went elsewhere, because the pool was full
	Panicked  uint64 // panics and Goexit calls, in tasks and hooks

	// QueueWait and RunTime are empty unless the pool has MeasureTimes.
	QueueWait, RunTime Histogram
}

// Stats returns a snapshot of the pool. It takes time in proportion to the
// number of workers.
func (p *Pool) Stats() Stats {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stats()
}

func (p *Pool) stats() Stats {
	s := Stats{
		Name:        p.config.Name,
		State:       p.State(),
		CoreWorkers: p.core,
		MaxWorkers:  p.max,
		Workers:     p.workers,
		Active:      p.workers - len(p.idle),
		PeakWorkers: p.peak,
		Queued:      p.queue.len(),
		Capacity:    p.config.Queue.capacity,
		Blocked:     p.blocked.len,
		Completed:   p.completedGone,
		CallerRan:   p.guest.completed.Load(),
		Discarded:   p.discarded.Load(),
		Cancelled:   p.cancelled.Load(),
		Drained:     p.drained.Load(),
		Rejected:    p.rejected.load(),
		Panicked:    p.panicked.Load(),
	}
	for w := range p.alive.all() {
		s.Completed += w.completed.Load()
	}
	if p.times != nil {
		s.QueueWait, s.RunTime = p.times.waited.snapshot(), p.times.ran.snapshot()
	}
	return s
}

// countUnrun counts an accepted task that ends unrun.
func (p *Pool) countUnrun(cause error) {
	switch cause {
	case p.errDiscarded:
		p.discarded.Add(1)
	case p.errShutdown:
		p.drained.Add(1)
	case p.errRejected: // a scheduled run, which the refused submit has counted
	default:
		p.cancelled.Add(1)
	}
}
