package poolkit

import (
	"context"
	"fmt"
)

// A State is a stage in a pool's life. A pool only moves forward through them.
type State int32

const (
	Running    State = iota // accepts tasks
	Shutdown                // refuses new tasks, and finishes the accepted ones
	Stop                    // has also given up its queue and cancelled its running tasks
	Tidying                 // has no tasks or workers left, and runs OnTerminated
	Terminated              // holds nothing
)

func (s State) String() string {
	if s < Running || s > Terminated {
		return fmt.Sprintf("State(%d)", int32(s))
	}
	return [...]string{"running", "shutdown", "stop", "tidying", "terminated"}[s]
}

// State returns the pool's current state.
func (p *Pool) State() State { return State(p.state.Load()) }

// Shutdown makes the pool refuse new tasks and finish the accepted ones. It does
// not wait, and may be called repeatedly, concurrently and from a task.
func (p *Pool) Shutdown() {
	p.mu.Lock()
	defer p.unlock()
	p.advanceTo(Shutdown)
}

// ShutdownNow is [Pool.Shutdown] that also cancels the contexts of running tasks
// and empties the queue. It returns the queued Go and Execute tasks in the order
// in which they would have run; queued futures end with [ErrShutdown].
func (p *Pool) ShutdownNow() []Task {
	p.mu.Lock()
	p.advanceTo(Stop)
	queued := p.queue.drain()
	p.enterGuestAndUnlock()
	defer p.leaveGuest()

	p.markStopping(p.errShutdown)
	abandonAll(p, queued, p.errShutdown)
	var tasks []Task
	for _, j := range queued {
		if _, ok := j.task.(returnable); ok {
			tasks = append(tasks, Task{&ticket{job: j, ctx: context.Background()}})
		}
	}
	return tasks
}

// AwaitTermination waits until the pool has terminated, or returns the error of
// ctx. It does not shut the pool down.
func (p *Pool) AwaitTermination(ctx context.Context) error {
	return await(ctx, p.terminated)
}

// Close shuts the pool down and waits for its tasks. It always returns nil. A
// task must not call it, since it would wait for itself.
func (p *Pool) Close() error {
	p.Shutdown()
	return p.AwaitTermination(context.Background())
}

func (p *Pool) advanceTo(state State) {
	if p.State() >= state {
		return
	}
	// Seal first: whoever sees the new state must find submits refused.
	if p.config.Queue.kind == fifoQueue {
		p.fifo.ring.Load().seal()
	}
	p.state.Store(int32(state))
	for s := p.blocked.front(); s != nil; s = p.blocked.front() {
		p.release(s, p.errShutdown)
	}
	for b := p.batches.front(); b != nil; b = p.batches.front() {
		p.batches.remove(&b.link)
	}
	p.markClosing(p.errShutdown)
}

// enterGuestAndUnlock holds back termination until leaveGuest.
func (p *Pool) enterGuestAndUnlock() {
	p.guests++
	p.unlock()
}

func (p *Pool) leaveGuest() {
	p.mu.Lock()
	p.guests--
	p.unlock()
}

// enterTidying reports whether a pool that is shut down has just run out of
// work. The caller must then call terminate, without the lock.
func (p *Pool) enterTidying() bool {
	if p.State() >= Tidying || p.alive.len > 0 || p.guests > 0 || p.queue.len() > 0 {
		return false
	}
	p.state.Store(int32(Tidying))
	p.queue.drain()
	p.idle, p.deferred = nil, nil
	if p.reaper != nil {
		p.reaper.Stop()
	}
	return true
}

func (p *Pool) terminate() {
	defer close(p.terminated)
	defer p.state.Store(int32(Terminated))
	if p.config.OnTerminated != nil {
		p.protect("OnTerminated", p.config.OnTerminated, p.reportPanic)
	}
}

// await waits for done or ctx, and prefers done.
func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
	case <-ctx.Done():
		select {
		case <-done:
		default:
			return ctx.Err()
		}
	}
	return nil
}
