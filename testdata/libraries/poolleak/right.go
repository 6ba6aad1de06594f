//poolvet:file-ignore unnamedworker,rawgo those rules have fixtures of their own

package poolleak

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"sync"
	"time"

	"github.com/alitto/pond"
	pondv2 "github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"github.com/sourcegraph/conc/pool"

	"example.com/libraries/provider"
)

func Deferred(ctx context.Context, images []string) (err error) {
	workers, err := poolkit.New(poolkit.CPUBound("resize", 64))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, workers.Close()) }()
	return poolkit.ForEach(ctx, workers, images, resize)
}

func SuccessFirst(task func()) error {
	workers, err := ants.NewPool(8)
	if err == nil {
		defer workers.Release()
		return workers.Submit(task)
	}
	return err
}

func NilChecked(task func()) error {
	workers, _ := ants.NewPool(8)
	if workers == nil {
		return errEmpty
	}
	defer workers.ReleaseTimeout(time.Second)
	return workers.Submit(task)
}

func Switched(task func()) error {
	workers, err := ants.NewPool(8)
	switch {
	case errors.Is(err, ants.ErrInvalidPoolExpiry):
		return errEmpty
	case err != nil:
		return err
	}
	defer workers.Release()
	return workers.Submit(task)
}

func OnlyIfParallel(parallel bool, task func()) {
	var workers *ants.Pool
	if parallel {
		workers, _ = ants.NewPool(8)
	}
	task()
	if parallel {
		workers.Release()
	}
}

func NoTaskYet(ctx context.Context, images []string) error {
	workers, _ := poolkit.New(poolkit.CPUBound("resize", 64))
	log.Println("using", workers.Name())
	if len(images) == 0 {
		return errEmpty
	}
	defer workers.Close()
	return poolkit.ForEach(ctx, workers, images, resize)
}

func drain(workers *ants.Pool) { workers.Release() }

func closeQuietly(c io.Closer) { _ = c.Close() }

func ByHelpers(ctx context.Context, task func()) error {
	a, _ := ants.NewPool(8)
	defer drain(a)
	b, _ := provider.NewPool()
	defer provider.Drain(b)
	c, _ := provider.NewPool()
	defer closeQuietly(c)
	return errors.Join(a.Submit(task), b.Go(task), c.Go(task))
}

func WithContext(ctx context.Context, task func()) {
	a, _ := ants.NewPool(8)
	context.AfterFunc(ctx, a.Release)
	b, _ := ants.NewPool(8)
	go func() {
		<-ctx.Done()
		b.Release()
	}()
	c := pond.New(8, 64, pond.Context(ctx))
	a.Submit(task)
	b.Submit(task)
	c.Submit(task)
}

func ReturnsItsStop() (func(func()) error, func()) {
	workers, _ := ants.NewPool(8)
	return workers.Submit, workers.Release
}

func UsesReturnedStop(task func()) error {
	submit, stop := ReturnsItsStop()
	defer stop()
	return submit(task)
}

func withCleanup() (*ants.Pool, func()) {
	workers, _ := ants.NewPool(8)
	return workers, func() { workers.Release() }
}

func UsesCleanup(task func()) error {
	workers, cleanup := withCleanup()
	defer cleanup()
	return workers.Submit(task)
}

func InList(task func()) {
	var all []*ants.Pool
	for range 4 {
		workers, _ := ants.NewPool(8)
		workers.Submit(task)
		all = append(all, workers)
	}
	for _, workers := range all {
		workers.Release()
	}
}

// Idle workers of pond v2 exit at once.
func NeedsNoStop(task func()) error {
	return pondv2.NewPool(8, pondv2.WithQueueSize(8)).Submit(task).Wait()
}

func Chained(images []string) error {
	base := pool.New().WithMaxGoroutines(8)
	workers := base.WithErrors()
	for _, image := range images {
		workers.Go(func() error { return resize(context.TODO(), image) })
	}
	return workers.Wait()
}

func OwnerClosed(ctx context.Context, images []string) error {
	resizer, err := NewResizer()
	if err != nil {
		return err
	}
	defer resizer.Close()
	return resizer.Run(ctx, images)
}

type Archiver struct{ workers *ants.Pool }

func NewArchiver(bucket string) (*Archiver, error) {
	workers, err := ants.NewPool(8)
	if err != nil {
		return nil, err
	}
	if bucket == "" {
		workers.Release()
		return nil, errEmpty
	}
	a := &Archiver{}
	a.workers = workers
	return a, nil
}

// Finish ends the pool under a name that does not say so.
func (a *Archiver) Finish() { a.workers.Release() }

func Finished() {
	if a, err := NewArchiver("old"); err == nil {
		a.Finish()
	}
}

var (
	once      sync.Once
	singleton *ants.Pool
)

func instance() *ants.Pool {
	once.Do(func() { singleton, _ = ants.NewPool(8) })
	return singleton
}

var lazy = sync.OnceValue(func() *ants.Pool {
	workers, _ := ants.NewPool(8)
	return workers
})

type Tenants struct{ pools map[string]*ants.Pool }

func (t *Tenants) of(name string) *ants.Pool {
	if workers, ok := t.pools[name]; ok {
		return workers
	}
	workers, _ := ants.NewPool(8)
	t.pools[name] = workers
	return workers
}

func (t *Tenants) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	task := func() { store(r.URL.Path) }
	instance().Submit(task)
	lazy().Submit(task)
	t.of(r.Host).Submit(task)
	if shared, err := provider.Shared(); err == nil && shared.Go(task) != nil {
		task()
	}
}

func InputClosed(images []string) error {
	jobs := make(chan string)
	defer close(jobs)
	for range 4 {
		go storeAll(jobs)
	}
	for _, image := range images {
		if image == "" {
			return errEmpty
		}
		jobs <- image
	}
	return nil
}

func Cancelled(ctx context.Context, images []string) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	jobs := make(chan string)
	for range 4 {
		go func() {
			for {
				select {
				case image := <-jobs:
					store(image)
				case <-ctx.Done():
					return
				}
			}
		}()
	}
	for _, image := range images {
		jobs <- image
	}
}

func ClosedByProducer(images []string) {
	jobs := make(chan string)
	for range 4 {
		go storeAll(jobs)
	}
	go func() {
		defer close(jobs)
		for _, image := range images {
			jobs <- image
		}
	}()
}

func CrewStopped(_ http.ResponseWriter, r *http.Request) {
	crew := NewCrew(4)
	defer crew.Stop()
	crew.Add(r.URL.Path)
}

type mailRoom struct{ pool *ants.Pool }

func newMailRoom() *mailRoom {
	pool, _ := ants.NewPool(4)
	return &mailRoom{pool: pool}
}

func (m *mailRoom) handler() func(func()) error { return m.pool.Submit }

type office struct{ handlers []func(func()) error }

func attach(room *mailRoom, o *office) { o.handlers = append(o.handlers, room.handler()) }

func AttachedToItsOwner() *office {
	o, room := &office{}, newMailRoom()
	attach(room, o)
	return o
}
