package poolkit

import "context"

// A TaskOption adjusts one task.
type TaskOption struct{ priority int8 }

// WithPriority sets a task's rank in a [PriorityQueue]: higher runs sooner, and
// the default is 0. Other queues keep their order.
func WithPriority(priority int8) TaskOption { return TaskOption{priority} }

func priorityOf(opts []TaskOption) int8 {
	if len(opts) == 0 {
		return 0
	}
	return opts[len(opts)-1].priority
}

// Go submits a task that needs no context. It is the cheapest submit, and
// allocates nothing.
//
// An error means that the task will not run: [ErrShutdown], or what the OnFull
// policy returns, by default [ErrRejected].
func (p *Pool) Go(task func()) error {
	if task == nil {
		return errNilTask
	}
	return p.submit(context.Background(), plainTask(task), 0, p.config.OnFull)
}

// Execute submits a task that nobody waits for. It fails as [Pool.Go] does, or
// with the error of ctx.
//
// ctx governs admission only, so the task may outlive the request that submits
// it. The task's context has the values of ctx, and ends with ShutdownNow.
func (p *Pool) Execute(ctx context.Context, task func(context.Context), opts ...TaskOption) error {
	if task == nil {
		return errNilTask
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	t := &detachedTask{task: task}
	t.submitter, _ = withoutTaskOf(p, ctx)
	return p.submit(ctx, t, priorityOf(opts), p.config.OnFull)
}

func (p *Pool) submit(ctx context.Context, task runnable, priority int8, onFull Policy) error {
	j := job{task: task}
	if p.times != nil {
		j.queuedAt = p.now()
	}
	if signals := p.signals.Load(); signals&submitWithLock == 0 {
		r := p.fifo.ring.Load()
		if r.push(j) || isPatient(onFull) && p.fifo.awaitDraining() && r.push(j) {
			if p.signalled(reportPush) {
				p.dispatch()
			}
			return nil
		}
		// Unchanged signals prove that the workers were busy when the ring was full.
		if signals&saturated != 0 && isStandard(onFull, Abort) && p.fifo.refusedAsFull(r) && p.signals.Load() == signals {
			return p.reject()
		}
	}

	p.mu.Lock()
	switch {
	case p.State() != Running:
		p.mu.Unlock()
		return p.errShutdown
	case p.admit(j, priority, isPatient(onFull)):
		p.unlock()
		return nil
	}
	return onFull.applyAndUnlock(ctx, p, j, priority)
}

func (p *Pool) reject() error {
	p.rejected.add()
	return p.errRejected
}

// admit finds j a worker or a place in the queue, or reports that the pool is
// full. A queue is not full while a worker sleeps, so sleepers are woken to make
// room, unless the submitter is patient and can wait for the wake-up under way.
func (p *Pool) admit(j job, priority int8, patient bool) bool {
	if p.belowCore() {
		p.addWorker(j)
		return true
	}
	for !p.queue.push(j, priority) {
		if len(p.idle) == 0 {
			if p.workers >= p.max {
				return false
			}
			p.addWorker(j)
			return true
		}
		if patient && p.wakingWorker && p.config.Queue.kind != handoffQueue {
			return false
		}
		first, ok := p.queue.pop()
		if !ok {
			p.wakeIdle(j)
			return true
		}
		p.wakeIdle(first)
	}
	return true
}

// handOff gives j to a sleeping or new worker, if there can be one.
func (p *Pool) handOff(j job) bool {
	p.mu.Lock()
	defer p.unlock()
	switch {
	case p.State() != Running:
		return false
	case len(p.idle) > 0:
		p.wakeIdle(j)
	case p.workers < p.max:
		p.addWorker(j)
	default:
		return false
	}
	return true
}

// belowCore also holds for a pool with no core and no worker, since a queued
// task needs one.
func (p *Pool) belowCore() bool { return p.workers < max(p.core, 1) }
