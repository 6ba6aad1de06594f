package poolkit

import (
	"container/heap"
	"context"
	"runtime/pprof"
	"time"
)

// This file keeps a scheduler's one timer set for the head of its agenda, and
// hands what falls due to the pool.

// plan puts e on the agenda. Like unplan and setTimer, it needs the lock.
func (s *Scheduler) plan(e *entry) {
	if heap.Push(&s.agenda, e); e.position == 0 {
		s.setTimer()
	}
}

func (s *Scheduler) unplan(e *entry) {
	wasFirst := e.position == 0
	if heap.Remove(&s.agenda, e.position); wasFirst {
		s.setTimer()
	}
}

// setTimer follows a change to the first entry of the agenda.
func (s *Scheduler) setTimer() {
	if s.firing {
		return
	}
	first := s.agenda.first()
	if first == nil {
		if s.timer != nil {
			s.timer.Stop()
		}
		return
	}
	switch wait := first.due - s.pool.now(); {
	case wait <= 0:
		// In a synctest bubble a timer that is already due runs on the thread that
		// sets it, which can crash the race detector: https://go.dev/issue/78156.
		s.firing = true
		//poolvet:bounded the firing flag admits one at a time
		go s.fire()
	case s.timer == nil:
		s.timer = time.AfterFunc(wait, s.onTimer)
	default:
		s.timer.Reset(wait)
	}
}

func (s *Scheduler) onTimer() {
	s.mu.Lock()
	busy := s.firing
	s.firing = true
	s.mu.Unlock()
	if !busy {
		s.fire()
	}
}

// fire hands the due runs to the pool. Its caller has set firing.
func (s *Scheduler) fire() {
	pprof.SetGoroutineLabels(s.labels)
	defer func() {
		s.mu.Lock()
		defer s.unlock()
		s.firing = false
		s.setTimer()
	}()
	now := s.pool.now()
	for run := s.nextDue(now); run != nil; run = s.nextDue(now) {
		switch err := s.pool.submit(context.Background(), run, 0, Abort); err {
		case nil:
		case s.pool.errShutdown:
			run.abandon(s.pool, s.errPoolClosed)
		default:
			run.abandon(s.pool, err)
		}
	}
}

func (s *Scheduler) nextDue(now time.Duration) runnable {
	s.mu.Lock()
	defer s.mu.Unlock()
	e := s.agenda.first()
	if e == nil || e.due > now {
		return nil
	}
	heap.Pop(&s.agenda)
	s.inPool.pushBack(&e.link, e)
	return e.startRun()
}
