package tests

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"testing/synctest"

	"github.com/poolvet/poolvet/poolkit"
)

// A rig drives a pool one step at a time, in a bubble, with numbered tasks that
// run until they are told to finish.
type rig struct {
	pool *poolkit.Pool

	mu       sync.Mutex
	running  map[int]chan func() // each takes the task's last act
	returned []int
}

// A view is what can be seen of a settled pool.
type view struct {
	Workers, Queued int
	Running         []int
	State           string
}

type (
	outsideKey  struct{}
	onWorkerKey struct{}
)

func newRig(config poolkit.Config) (*rig, error) {
	r := &rig{running: map[int]chan func(){}}
	config.OnPanic = func(*poolkit.PanicError) {}
	config.Factory.Wrap = func(ctx context.Context, work func(context.Context)) {
		work(context.WithValue(ctx, onWorkerKey{}, true))
	}
	var err error
	r.pool, err = poolkit.New(config)
	return r, err
}

// submit returns the outcome in the words of the JDK traces, or "blocked".
func (r *rig) submit(id int, priority int8) string {
	before := r.pool.Stats()
	result := async(func() error {
		return r.pool.Execute(background, func(ctx context.Context) { r.run(ctx, id) }, poolkit.WithPriority(priority))
	})
	after := settled(r.pool)
	if len(result) == 0 {
		return "blocked"
	}
	switch err := <-result; {
	case errors.Is(err, poolkit.ErrRejected):
		return "rejected"
	case errors.Is(err, poolkit.ErrShutdown):
		return "closed"
	case err != nil:
		return err.Error()
	case after.CallerRan > before.CallerRan:
		return "ran-on-caller"
	case after.Discarded > before.Discarded:
		return "discarded"
	}
	return "accepted"
}

func (r *rig) run(ctx context.Context, id int) {
	if ctx.Value(outsideKey{}) != nil {
		r.returned = append(r.returned, id)
	}
	if ctx.Value(onWorkerKey{}) == nil {
		return
	}
	lastAct := make(chan func())
	r.mu.Lock()
	r.running[id] = lastAct
	r.mu.Unlock()
	(<-lastAct)()
}

func (r *rig) finish(id int, lastAct func()) {
	r.mu.Lock()
	task := r.running[id]
	delete(r.running, id)
	r.mu.Unlock()
	task <- lastAct
}

// shutdownNow returns the numbers of the tasks that ShutdownNow returns.
func (r *rig) shutdownNow() []int {
	r.returned = []int{}
	for _, task := range r.pool.ShutdownNow() {
		task.Run(context.WithValue(background, outsideKey{}, true))
	}
	return r.returned
}

func (r *rig) view() view {
	stats := settled(r.pool)
	r.mu.Lock()
	defer r.mu.Unlock()
	return view{stats.Workers, stats.Queued, sorted(slices.Collect(maps.Keys(r.running))), stats.State.String()}
}

func (r *rig) close() {
	r.pool.ShutdownNow()
	for _, id := range r.view().Running {
		r.finish(id, nothing)
	}
	synctest.Wait()
}

// sorted returns a sorted copy that is never nil.
func sorted(numbers []int) []int {
	numbers = append([]int{}, numbers...)
	slices.Sort(numbers)
	return numbers
}
