package poolkit

import (
	"context"
	"runtime/pprof"
	"sync/atomic"
	"time"
)

// A worker is one of a pool's goroutines. If a task or hook ends that goroutine
// with Goexit, the same worker carries on in a new one.
type worker struct {
	pool      *Pool
	id        int
	wake      chan struct{}
	completed atomic.Uint64

	// The pool's, under its lock.
	aliveLink link[worker]
	idleSince time.Duration
	ready     bool // whether it has come for a job

	// Set by the pool before it launches or wakes the worker.
	nextLaunched, nextWoken *worker
	handed                  job
	relays                  bool // whether it must clear Pool.wakingWorker

	// The goroutine's own.
	name      string
	labels    context.Context
	unsettled runnable // the task that it ran last
	asleep    bool     // whether it is listed as idle, and must wait for wake
	retired   bool
	skipWrap  bool // whether Wrap failed to call work

	_ cacheLinePad // from the next worker in memory
}

func (w *worker) start() {
	//poolvet:bounded Pool.addWorker launches at most MaxWorkers, and a restart replaces a goroutine that is exiting
	go w.live()
}

func (w *worker) live() {
	if w.labels == nil {
		w.name, w.labels = w.pool.identity(w.id)
	}
	pprof.SetGoroutineLabels(w.labels)
	if !w.asleep {
		w.relay()
	}

	defer func() {
		if !w.retired {
			w.start()
			return
		}
		w.pool.mu.Lock()
		w.pool.removeWorker(w)
		w.pool.unlock()
	}()
	for !w.retired {
		if wrap := w.pool.config.Factory.Wrap; wrap == nil || w.skipWrap {
			w.serve(w.labels)
		} else {
			w.serveWrapped(wrap)
		}
	}
}

func (w *worker) serveWrapped(wrap func(context.Context, func(context.Context))) {
	p := w.pool
	serving := false
	work := func(ctx context.Context) {
		w.skipWrap, serving = false, true
		w.serve(withFallbackValues{w.labels, context.WithoutCancel(ctx)})
		serving = false
	}
	w.skipWrap = true
	onFailure(func() {
		wrap(withFallbackValues{p.stopping, w.labels}, work)
		if w.skipWrap {
			p.logger().Error("poolkit: Factory.Wrap returned without calling work", workerLabel, w.name)
		}
	}, func(value any) {
		// A task's Goexit, which passes through here, has been reported.
		if value != nil || !serving {
			p.reportPanic(p.capture(w.name, value))
		}
	})
}

// serve runs jobs until the worker retires, or just one if Wrap has failed.
func (w *worker) serve(values context.Context) {
	h := w.pool.newHost(w.name, values, &w.completed)
	h.id, h.labels = w.id, &labelCache{Context: w.labels}
	defer w.pool.seat(shallowID(), h)()
	for once := w.skipWrap; !w.retired; {
		pprof.SetGoroutineLabels(h.labels)
		j, ok := w.next()
		if !ok {
			return
		}
		w.unsettled, w.skipWrap = j.task, false
		j.task.run(h, j)
		if once {
			return
		}
	}
}

// next returns the worker's next job, sleeping until there is one, or false if
// the worker is retired. It settles the last task only when the worker is
// visibly free, so that whoever waits for that task can submit another.
func (w *worker) next() (job, bool) {
	p := w.pool
	if w.asleep {
		return w.sleep()
	}
	if w.handed.task != nil {
		return w.takeHanded()
	}
	if !p.signalled(takeWithLock) {
		if j, ok := p.fifo.ring.Load().pop(); ok {
			if p.signalled(reportPop) {
				p.dispatch()
			}
			w.settle()
			return j, true
		}
	}

	var j job
	var ok bool
	p.mu.Lock()
	w.ready = true
	if p.workers <= p.max {
		j, ok = p.take()
	}
	if !ok {
		p.park(w)
	}
	p.unlock()
	w.settle()
	if ok {
		return j, true
	}
	return w.sleep()
}

func (w *worker) sleep() (job, bool) {
	<-w.wake
	w.asleep, w.retired = false, w.handed.task == nil
	w.relay()
	return w.takeHanded()
}

func (w *worker) takeHanded() (job, bool) {
	j := w.handed
	w.handed = job{}
	return j, j.task != nil
}

func (w *worker) settle() {
	if task := w.unsettled; task != nil {
		w.unsettled = nil
		task.settle()
	}
}

// relay passes the wake-up on to another worker, if work remains.
func (w *worker) relay() {
	if w.relays {
		w.relays = false
		w.pool.mu.Lock()
		w.pool.wakingWorker = false
		w.pool.unlock()
	}
}
