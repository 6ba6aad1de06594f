package poolkit

// wakeUps are decided under the lock and delivered after it, because waking a
// thread takes far longer than anything else that is done there.
type wakeUps struct {
	launches   *worker
	workers    *worker
	submitters *submitter
}

// dispatch acts on a change that was made without the lock.
func (p *Pool) dispatch() {
	p.mu.Lock()
	p.unlock()
}

// unlock matches jobs, workers and blocked submitters until nothing more can
// move, releases the lock, and wakes whoever was matched.
func (p *Pool) unlock() {
	for p.publishSignals(); p.anyoneWaits() && (p.retireSurplus() || p.employWorker() || p.admitBlocked()); {
		p.publishSignals()
	}
	if p.wakeUps == (wakeUps{}) && p.State() == Running {
		p.mu.Unlock()
		return
	}
	finished := p.State() != Running && p.enterTidying()
	woken := p.wakeUps
	p.wakeUps = wakeUps{}
	p.mu.Unlock()

	for w := woken.launches; w != nil; {
		next := w.nextLaunched
		w.nextLaunched = nil
		w.start()
		w = next
	}
	for w := woken.workers; w != nil; {
		next := w.nextWoken
		w.nextWoken = nil
		w.wake <- struct{}{}
		w = next
	}
	for s := woken.submitters; s != nil; {
		next := s.nextWoken
		s.wake <- struct{}{}
		s = next
	}
	if finished {
		p.terminate()
	}
}

// anyoneWaits reports whether there is a worker, submitter or batch to match. In
// a busy pool there seldom is.
func (p *Pool) anyoneWaits() bool {
	return len(p.idle)+p.blocked.len+p.batches.len > 0 || p.belowCore()
}

// employWorker gives one waiting job to a sleeping or new worker.
func (p *Pool) employWorker() bool {
	if p.belowCore() {
		if j, ok := p.queue.pop(); ok {
			p.addWorker(j)
			return true
		}
	}
	switch {
	case p.wakingWorker:
	case len(p.idle) > 0:
		if j, ok := p.take(); ok {
			// A prestarted worker may be held up in Wrap, so others cannot wait for it.
			if w := p.wakeIdle(j); len(p.idle) > 0 && w.ready {
				w.relays, p.wakingWorker = true, true
			}
			return true
		}
	case p.batches.len > 0 && p.workers < p.max:
		if j, ok := p.takeBatch(); ok {
			if w := p.addWorker(j); w.aliveLink.listed() {
				w.relays, p.wakingWorker = true, true
			}
			return true
		}
	}
	return false
}

// take finds a job for a free worker. Batches and the queue take turns.
func (p *Pool) take() (job, bool) {
	if p.batches.len == 0 {
		return p.takeTask()
	}
	first, second := (*Pool).takeTask, (*Pool).takeBatch
	if p.batchTurn = !p.batchTurn; p.batchTurn {
		first, second = second, first
	}
	if j, ok := first(p); ok {
		return j, true
	}
	return second(p)
}

func (p *Pool) takeTask() (job, bool) {
	if s := p.blocked.front(); s != nil && p.config.Queue.kind == handoffQueue {
		p.release(s, nil)
		return s.job, true
	}
	return p.queue.pop()
}

// takeBatch serves the batches in rotation.
func (p *Pool) takeBatch() (job, bool) {
	for b := p.batches.front(); b != nil; b = p.batches.front() {
		p.batches.remove(&b.link)
		if !b.wantsWorker() {
			continue
		}
		b.expectWorker()
		p.batches.pushBack(&b.link, b)
		return job{task: b}, true
	}
	return job{}, false
}
