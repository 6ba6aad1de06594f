//poolvet:file-ignore unnamedworker,rawgo those rules have fixtures of their own

package poolleak

import (
	"context"
	"net/http"
	"sync"
	"testing"

	"github.com/gammazero/workerpool"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"
)

type job struct{ workers *ants.Pool }

func (j *job) run(task func()) error { return j.workers.Submit(task) }

func (j *job) runAndFinish(task func()) error {
	defer j.workers.Release()
	return j.workers.Submit(task)
}

func FieldOfLocalOwner(task func()) error {
	j := &job{}
	j.workers, _ = ants.NewPool(8)
	defer j.workers.Release()
	return j.run(task)
}

func FinishedByOwner(task func()) error {
	workers, _ := ants.NewPool(8)
	j := job{workers}
	return j.runAndFinish(task)
}

func FinishedAside(task func()) {
	workers, _ := ants.NewPool(8)
	j := &job{workers}
	go j.runAndFinish(task)
}

func OwnerNeverFinishes(task func()) error {
	workers, _ := ants.NewPool(8) // want `poolleak`
	j := job{workers}
	return j.run(task)
}

func ByAlias(task func()) error {
	workers, _ := poolkit.New(poolkit.CPUBound("resize", 64))
	var closer interface{ Close() error } = workers
	defer closer.Close()
	return workers.Go(task)
}

func ByClosure(task func()) error {
	workers, _ := ants.NewPool(8)
	finish := func() { workers.Release() }
	defer finish()
	return workers.Submit(task)
}

func ByCleanup(t testing.TB) *ants.Pool {
	workers, _ := ants.NewPool(8)
	t.Cleanup(workers.Release)
	return workers
}

func UsesCleaned(t testing.TB, task func()) error { return ByCleanup(t).Submit(task) }

func ByLastTask(task func()) error {
	workers, _ := poolkit.New(poolkit.CPUBound("resize", 64))
	return workers.Go(func() {
		defer workers.Shutdown()
		task()
	})
}

func CleanupOnFailure(bucket string) (_ *Uploader, err error) {
	workers, err := ants.NewPool(8)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			workers.Release()
		}
	}()
	if bucket == "" {
		return nil, errEmpty
	}
	return &Uploader{workers}, nil
}

var registered sync.Map

func registeredPool(name string) *ants.Pool {
	workers, _ := ants.NewPool(8)
	if first, loaded := registered.LoadOrStore(name, workers); loaded {
		workers.Release()
		return first.(*ants.Pool)
	}
	return workers
}

func UsesRegistered(task func()) error { return registeredPool("images").Submit(task) }

type Reloader struct{ workers *ants.Pool }

func (r *Reloader) ServeHTTP(http.ResponseWriter, *http.Request) {
	old := r.workers
	r.workers, _ = ants.NewPool(8)
	old.Release()
}

func Results(ctx context.Context, images []string) ([]int, error) {
	workers := pool.NewWithResults[int]().WithContext(ctx).WithMaxGoroutines(8)
	if len(images) == 0 {
		return nil, errEmpty
	}
	for _, image := range images {
		workers.Go(func(ctx context.Context) (int, error) { return 0, resize(ctx, image) })
	}
	return workers.Wait()
}

func WaitedAside(images []string) <-chan string {
	done, workers := make(chan string), pool.New().WithMaxGoroutines(8)
	go func() {
		defer close(done)
		for _, image := range images {
			workers.Go(func() { done <- image })
		}
		workers.Wait()
	}()
	return done
}

func StreamNeverWaited(images []string) {
	s := stream.New().WithMaxGoroutines(8) // want `poolleak`
	for _, image := range images {
		s.Go(func() stream.Callback { return func() { store(image) } })
	}
}

func WorkerpoolNeverStopped(image string) {
	workers := workerpool.New(8) // want `poolleak`
	workers.SubmitWait(func() { store(image) })
}

func PoolkitGroupWaitedOnly(ctx context.Context, task func(context.Context) error) error {
	workers, _ := poolkit.New(poolkit.CPUBound("resize", 64)) // want `poolleak`
	group := poolkit.NewGroup(ctx, workers)
	group.Go(task)
	return group.Wait()
}

func ServesForGood(images <-chan string) {
	workers, _ := ants.NewPool(8)
	for {
		image := <-images
		workers.Submit(func() { store(image) })
	}
}

func EachWayOut(ctx context.Context, images <-chan string) error {
	workers, _ := poolkit.New(poolkit.CPUBound("resize", 64))
	for {
		select {
		case <-ctx.Done():
			workers.ShutdownNow()
			return ctx.Err()
		case image := <-images:
			if err := workers.Go(func() { store(image) }); err != nil {
				workers.Shutdown()
				return err
			}
		}
	}
}

func Replaced(sizes <-chan int) {
	workers, _ := ants.NewPool(8)
	defer func() { workers.Release() }()
	for size := range sizes {
		workers, _ = ants.NewPool(size) // want `poolleak: workers is made anew per message from sizes`
	}
}

func ReplacedAndReleased(sizes <-chan int) {
	workers, _ := ants.NewPool(8)
	defer func() { workers.Release() }()
	for size := range sizes {
		next, _ := ants.NewPool(size)
		workers.Release()
		workers = next
	}
}

func FirstThatWorks(sizes []int) {
	var workers *ants.Pool
	for _, size := range sizes {
		var err error
		if workers, err = ants.NewPool(size); err == nil {
			break
		}
	}
	workers.Release()
}

func OneForEachSize(sizes []int) {
	var all []*ants.Pool
	for _, size := range sizes {
		workers, _ := ants.NewPool(size)
		all = append(all, workers)
	}
	for _, workers := range all {
		workers.Release()
	}
}
