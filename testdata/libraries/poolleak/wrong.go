//poolvet:file-ignore unnamedworker names have fixtures of their own

package poolleak

import (
	"context"
	"errors"
	"net/http"
	"sync"

	"github.com/Jeffail/tunny"
	"github.com/alitto/pond"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"github.com/sourcegraph/conc/pool"

	"example.com/libraries/provider"
)

var errEmpty = errors.New("empty")

func resize(context.Context, string) error { return nil }
func store(string)                         {}

func NeverClosed(ctx context.Context, images []string) error {
	workers, err := poolkit.New(poolkit.CPUBound("resize", 64)) // want `poolleak: the workers of workers are never shut down`
	if err != nil {
		return err
	}
	return poolkit.ForEach(ctx, workers, images, resize)
}

func SkippedOnError(ctx context.Context, images []string) error {
	workers, err := poolkit.New(poolkit.CPUBound("resize", 64)) // want `poolleak: .*left running by the return at poolleak/wrong.go`
	if err != nil {
		return err
	}
	if err = poolkit.ForEach(ctx, workers, images, resize); err != nil {
		return err
	}
	return workers.Close()
}

func OnlyAwaited(ctx context.Context, task func()) error {
	workers, _ := poolkit.New(poolkit.CPUBound("resize", 64)) // want `poolleak`
	if err := workers.Go(task); err != nil {
		return err
	}
	return workers.AwaitTermination(ctx)
}

func TasksJoinedOnly(images []string) {
	workers, _ := ants.NewPool(8) // want `poolleak`
	var wg sync.WaitGroup
	for _, image := range images {
		wg.Add(1)
		workers.Submit(func() {
			defer wg.Done()
			store(image)
		})
	}
	wg.Wait()
}

func DeferredTooLate(images []string) error {
	workers, err := ants.NewPool(8) // want `poolleak: .*left running by the return`
	if err != nil {
		return err
	}
	if len(images) == 0 {
		return errEmpty
	}
	defer workers.Release()
	return workers.Submit(func() { store(images[0]) })
}

func Handler(_ http.ResponseWriter, r *http.Request) {
	workers := tunny.NewFunc(4, func(in any) any { return in }) // want `poolleak`
	workers.Process(r.URL.Path)
}

func GroupWaitedOnly(images []string) {
	workers := pond.New(8, 64) // want `poolleak`
	group := workers.Group()
	for _, image := range images {
		group.Submit(func() { store(image) })
	}
	group.Wait()
}

func LeavesBeforeWait(images []string) error {
	workers := pool.New().WithMaxGoroutines(8) // want `poolleak: .*left running by the return`
	for _, image := range images {
		if image == "" {
			return errEmpty
		}
		workers.Go(func() { store(image) })
	}
	workers.Wait()
	return nil
}

func PerMessage(batches <-chan []string) {
	for batch := range batches {
		workers, _ := ants.NewPool(8) // want `poolleak`
		workers.Submit(func() { store(batch[0]) })
	}
}

type API struct{ workers *ants.Pool }

func (a *API) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	a.workers, _ = ants.NewPool(8) // want `poolleak: workers is made anew per request`
	a.workers.Submit(func() { store(r.URL.Path) })
}

type Resizer struct{ workers *poolkit.Pool }

func NewResizer() (*Resizer, error) {
	workers, err := poolkit.New(poolkit.CPUBound("resize", 64))
	if err != nil {
		return nil, err
	}
	return &Resizer{workers}, nil
}

func (r *Resizer) Run(ctx context.Context, images []string) error {
	return poolkit.ForEach(ctx, r.workers, images, resize)
}

func (r *Resizer) Close() error { return r.workers.Close() }

func OwnerDropped(ctx context.Context, images []string) error {
	resizer, err := NewResizer() // want `poolleak: the workers of resizer are never shut down`
	if err != nil {
		return err
	}
	return resizer.Run(ctx, images)
}

type Uploader struct{ workers *ants.Pool }

func NewUploader(bucket string) (*Uploader, error) {
	workers, err := ants.NewPool(8) // want `poolleak: .*left running by the return`
	if err != nil {
		return nil, err
	}
	if bucket == "" {
		return nil, errEmpty
	}
	return &Uploader{workers}, nil
}

func FromAnotherPackage(ctx context.Context, images []string) error {
	workers, err := provider.NewPool() // want `poolleak`
	if err != nil {
		return err
	}
	return poolkit.ForEach(ctx, workers, images, resize)
}

func InputNeverClosed(images []string) {
	jobs := make(chan string)
	for range 4 {
		go func() { // want `poolleak: the workers of jobs are never shut down`
			for image := range jobs {
				store(image)
			}
		}()
	}
	for _, image := range images {
		jobs <- image
	}
}

func storeAll(jobs <-chan string) {
	for image := range jobs {
		store(image)
	}
}

func InputNotClosedOnError(images []string) error {
	jobs := make(chan string)
	for range 4 {
		go storeAll(jobs) // want `poolleak: .*left running by the return`
	}
	for _, image := range images {
		if image == "" {
			return errEmpty
		}
		jobs <- image
	}
	close(jobs)
	return nil
}

type Crew struct{ jobs chan string }

func NewCrew(n int) *Crew {
	c := &Crew{jobs: make(chan string, 64)}
	for range n {
		go storeAll(c.jobs)
	}
	return c
}

func (c *Crew) Add(image string) { c.jobs <- image }
func (c *Crew) Stop()            { close(c.jobs) }

func CrewPerRequest(_ http.ResponseWriter, r *http.Request) {
	crew := NewCrew(4) // want `poolleak: the workers of crew`
	crew.Add(r.URL.Path)
}
