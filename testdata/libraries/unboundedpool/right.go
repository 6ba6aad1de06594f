//poolvet:file-ignore unnamedworker,rawgo those rules have fixtures of their own

package unboundedpool

import (
	"context"
	"flag"
	"net/http"
	"runtime"

	"github.com/panjf2000/ants/v2"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func TwoAtOnce(w http.ResponseWriter, r *http.Request) {
	g, _ := errgroup.WithContext(r.Context())
	g.Go(func() error { return fetch("profile") })
	g.Go(func() error { return fetch("orders") })
	g.Wait()
}

func FixedWorkers(n int, urls <-chan string) error {
	var g errgroup.Group
	for range n {
		g.Go(func() error {
			for url := range urls {
				fetch(url)
			}
			return nil
		})
	}
	return g.Wait()
}

func Capped(urls []string) error {
	var g errgroup.Group
	g.SetLimit(min(len(urls), runtime.NumCPU()))
	for _, url := range urls {
		g.Go(func() error { return fetch(url) })
	}
	return g.Wait()
}

func LimitOfFixedList() error {
	mirrors := []string{"east", "west"}
	var g errgroup.Group
	g.SetLimit(len(mirrors))
	for _, url := range mirrors {
		g.Go(func() error { return fetch(url) })
	}
	return g.Wait()
}

func SemaphoreInFront(ctx context.Context, urls []string) error {
	sem := semaphore.NewWeighted(8)
	var g errgroup.Group
	for _, url := range urls {
		if err := sem.Acquire(ctx, 1); err != nil {
			break
		}
		g.Go(func() error {
			defer sem.Release(1)
			return fetch(url)
		})
	}
	return g.Wait()
}

var inFlight = make(chan struct{}, 64)

func DefaultPoolBehindLimiter(url string) error {
	inFlight <- struct{}{}
	return ants.Submit(func() {
		defer func() { <-inFlight }()
		fetch(url)
	})
}

type Indexer struct{ group errgroup.Group }

func NewIndexer(workers int) *Indexer {
	x := &Indexer{}
	x.group.SetLimit(workers)
	return x
}

func (x *Indexer) Run(urls <-chan string) {
	for url := range urls {
		x.group.Go(func() error { return fetch(url) })
	}
}

// A Batch leaves the limit to its users.
type Batch struct{ errgroup.Group }

func (b *Batch) Run(urls <-chan string) {
	for url := range urls {
		b.Go(func() error { return fetch(url) })
	}
}

// A Sync hands out its group, and with it the limit.
type Sync struct{ group errgroup.Group }

func (s *Sync) Group() *errgroup.Group { return &s.group }

func (s *Sync) Run(urls <-chan string) {
	for url := range urls {
		s.group.Go(func() error { return fetch(url) })
	}
}

type Option func(*errgroup.Group)

func WithOptions(urls []string, options ...Option) error {
	g := new(errgroup.Group)
	for _, option := range options {
		option(g)
	}
	for _, url := range urls {
		g.Go(func() error { return fetch(url) })
	}
	return g.Wait()
}

func newGroup(ctx context.Context) (*errgroup.Group, context.Context) {
	g, ctx := errgroup.WithContext(ctx)
	g.SetLimit(8)
	return g, ctx
}

func FromHelper(ctx context.Context, urls []string) error {
	g, _ := newGroup(ctx)
	for _, url := range urls {
		g.Go(func() error { return fetch(url) })
	}
	return g.Wait()
}

func GroupPerPage(urls []string) error {
	for start := 0; start < len(urls); start += 16 {
		var g errgroup.Group
		for _, url := range urls[start:min(start+16, len(urls))] {
			g.Go(func() error { return fetch(url) })
		}
		if err := g.Wait(); err != nil {
			return err
		}
	}
	return nil
}

var flagged = 0

func init() { flag.IntVar(&flagged, "workers", 8, "how many fetches run at once") }

func SizeFromFlag() (*ants.Pool, error) { return ants.NewPool(flagged) }

type Config struct{ Workers int }

func SizeFromConfig(c Config) (*ants.Pool, error) { return ants.NewPool(c.Workers) }

func withDefault(size int) (*ants.Pool, error) {
	if size <= 0 {
		return ants.NewPool(runtime.NumCPU())
	}
	return ants.NewPool(size)
}

func ZeroMeansDefault() (*ants.Pool, error) { return withDefault(0) }

func Vouched(shards []string) error {
	var g errgroup.Group
	for _, shard := range shards {
		//poolvet:bounded a cluster has at most 16 shards
		g.Go(func() error { return fetch(shard) })
	}
	return g.Wait()
}

var bytesInFlight = semaphore.NewWeighted(256 << 20)

func reserve(ctx context.Context, blob string) error {
	return bytesInFlight.Acquire(ctx, int64(len(blob)))
}

func BudgetBehindHelper(ctx context.Context, blobs <-chan string) {
	for blob := range blobs {
		if reserve(ctx, blob) != nil {
			return
		}
		go func() {
			defer bytesInFlight.Release(int64(len(blob)))
			fetch(blob)
		}()
	}
}
