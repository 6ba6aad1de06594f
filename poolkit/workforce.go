package poolkit

import "time"

// This file starts, parks, wakes and retires workers, under the pool's lock.

// addWorker adds a worker whose first job is j, which may be empty.
func (p *Pool) addWorker(j job) *worker {
	p.workers++
	p.peak = max(p.peak, p.workers)
	p.lastID++
	w := &worker{pool: p, id: p.lastID, handed: j, wake: make(chan struct{}, 1)}
	if p.alive.len < p.max {
		p.launch(w)
	} else {
		// A retired worker may still hold what Wrap took for it.
		p.deferred = append(p.deferred, w)
	}
	return w
}

func (p *Pool) launch(w *worker) {
	p.alive.pushBack(&w.aliveLink, w)
	w.nextLaunched, p.wakeUps.launches = p.wakeUps.launches, w
}

// wake hands j to a worker that has left the idle list. An empty job retires it.
func (p *Pool) wake(w *worker, j job) {
	w.handed = j
	w.nextWoken, p.wakeUps.workers = p.wakeUps.workers, w
}

// removeWorker accounts for the end of a retired worker's goroutine.
func (p *Pool) removeWorker(w *worker) {
	p.alive.remove(&w.aliveLink)
	p.completedGone += w.completed.Load()
	if len(p.deferred) > 0 {
		p.launch(shift(&p.deferred))
	}
}

func (p *Pool) park(w *worker) {
	p.idle = append(p.idle, w)
	if p.idleWorkersExpire() {
		w.idleSince = p.now()
		p.setReaper()
	}
}

// wakeIdle hands j to the worker that has slept least, so that the rest can
// expire.
func (p *Pool) wakeIdle(j job) *worker {
	last := len(p.idle) - 1
	w := p.idle[last]
	p.idle[last] = nil
	p.idle = p.idle[:last]
	p.wake(w, j)
	return w
}

// retireSurplus retires an idle worker that a shrink or a shutdown has left
// with no purpose.
func (p *Pool) retireSurplus() bool {
	if len(p.idle) == 0 || p.workers <= p.max && (p.State() == Running || p.queue.len() > 0) {
		return false
	}
	p.retireLongestIdle()
	return true
}

func (p *Pool) retireLongestIdle() {
	p.workers--
	p.wake(shift(&p.idle), job{})
}

func (p *Pool) idleWorkersExpire() bool { return p.workers > p.core || p.config.CoreTimeout }

// restartIdleClocks is for workers that parked with no time limit.
func (p *Pool) restartIdleClocks() {
	now := p.now()
	for _, w := range p.idle {
		w.idleSince = now
	}
}

// setReaper sets the pool's one timer for the worker that expires first.
func (p *Pool) setReaper() {
	if p.reaping || len(p.idle) == 0 || !p.idleWorkersExpire() {
		return
	}
	p.reaping = true
	wait := p.config.KeepAlive - (p.now() - p.idle[0].idleSince)
	if p.reaper == nil {
		p.reaper = time.AfterFunc(wait, p.reap)
	} else {
		p.reaper.Reset(wait)
	}
}

// reap is the timer's function, and takes the lock itself.
func (p *Pool) reap() {
	p.mu.Lock()
	defer p.unlock()
	p.reaping = false
	now := p.now()
	for len(p.idle) > 0 && p.idleWorkersExpire() && now-p.idle[0].idleSince >= p.config.KeepAlive {
		p.retireLongestIdle()
	}
	p.setReaper()
}
