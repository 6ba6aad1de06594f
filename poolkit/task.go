package poolkit

import (
	"context"
	"errors"
	"sync/atomic"
)

// A Task is a task that the pool did not run, as [Pool.ShutdownNow] returns it
// and a [PolicyFunc] receives it. It runs at most once.
type Task struct{ ticket *ticket }

type ticket struct {
	job       job
	ctx       context.Context // governs admission
	priority  int8
	taken     atomic.Bool
	refusedBy *Pool       // nil for a task from ShutdownNow
	deciding  atomic.Bool // set while the PolicyFunc runs, until the task does
}

var errTaskTaken = errors.New("poolkit: the task has already been run or moved")

func (t Task) take() bool { return t.ticket != nil && t.ticket.taken.CompareAndSwap(false, true) }

// drop reports whether a policy has left the task alone. A future is then taken,
// because it is about to end; any other task can still be run.
func (t *ticket) drop() bool {
	if _, ok := t.job.task.(returnable); ok {
		return !t.taken.Load()
	}
	return Task{t}.take()
}

// Run runs the task on the calling goroutine, unless it has been run or moved.
// An Execute task gets ctx, and its submitter's values too.
//
// Called by a PolicyFunc, Run behaves as [CallerRuns] does instead.
func (t Task) Run(ctx context.Context) {
	if !t.take() {
		return
	}
	j := t.ticket.job
	if task, ok := j.task.(returnable); !t.ticket.deciding.Swap(false) && ok {
		task.runOutside(ctx)
	} else {
		t.ticket.refusedBy.runOnCaller(j)
	}
}

// MoveTo submits the task to another pool, with its submitter's values and its
// future. After an error the task can still be run or moved.
func (t Task) MoveTo(p *Pool) error {
	if !t.take() {
		return errTaskTaken
	}
	task := t.ticket.job.task
	err := p.submit(t.ticket.ctx, task, t.ticket.priority, p.config.OnFull)
	if f, ok := task.(interface{ movedTo(*Pool) }); ok && err == nil {
		f.movedTo(p)
	}
	t.ticket.taken.Store(err == nil)
	return err
}
