//poolvet:file-ignore unnamedworker names have fixtures of their own

package pooldeadlock

import (
	"context"
	"sync"

	"github.com/alitto/pond/v2"
	"github.com/gammazero/workerpool"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func links(string) []string               { return nil }
func visit(context.Context, string) error { return nil }
func price(context.Context) (int, error)  { return 0, nil }

func Recursive(root string) error {
	var g errgroup.Group
	g.SetLimit(8)
	var crawl func(string)
	crawl = func(url string) {
		g.Go(func() error { // want `pooldeadlock: a task of g waits for room in it`
			for _, link := range links(url) {
				crawl(link)
			}
			return nil
		})
	}
	crawl(root)
	return g.Wait()
}

func NestedConc(urls []string) {
	p := pool.New().WithMaxGoroutines(8)
	for _, url := range urls {
		p.Go(func() {
			p.Go(func() { links(url) }) // want `pooldeadlock`
		})
	}
	p.Wait()
}

type Crawler struct{ pool *ants.Pool }

func NewCrawler(n int) (*Crawler, error) {
	p, err := ants.NewPool(n)
	return &Crawler{p}, err
}

func (c *Crawler) Crawl(url string) error {
	return c.pool.Submit(func() { c.follow(url) })
}

func (c *Crawler) follow(url string) {
	for _, link := range links(url) {
		c.pool.Submit(func() { links(link) }) // want `pooldeadlock: a task of c.pool waits for room`
	}
}

var blocking, _ = poolkit.New(poolkit.Config{Name: "crawl", CoreWorkers: 8, Queue: poolkit.FIFO(64), OnFull: poolkit.Block})

func Blocking(url string) error {
	return blocking.Go(func() {
		blocking.Go(func() { links(url) }) // want `pooldeadlock`
	})
}

func AwaitsChild(ctx context.Context, p *poolkit.Pool) error {
	return p.Execute(ctx, func(ctx context.Context) {
		child, err := poolkit.Submit(ctx, p, price)
		if err == nil {
			child.Get(ctx) // want `pooldeadlock: a task of p waits for another`
		}
	})
}

func AwaitsChildren(ctx context.Context, p *poolkit.Pool) error {
	return p.Execute(ctx, func(ctx context.Context) {
		var children []*poolkit.Future[int]
		for range 4 {
			if child, err := poolkit.Submit(ctx, p, price); err == nil {
				children = append(children, child)
			}
		}
		for _, child := range children {
			child.Get(ctx) // want `pooldeadlock`
		}
	})
}

func AwaitsByWaitGroup(p *poolkit.Pool, url string) error {
	return p.Go(func() {
		var wg sync.WaitGroup
		for _, link := range links(url) {
			wg.Add(1)
			if p.Go(func() { defer wg.Done(); links(link) }) != nil {
				wg.Done()
			}
		}
		wg.Wait() // want `pooldeadlock: a task of p waits for another`
	})
}

func AwaitsByChannel(p *poolkit.Pool, url string) error {
	return p.Go(func() {
		found := make(chan []string, 1)
		if p.Go(func() { found <- links(url) }) == nil {
			<-found // want `pooldeadlock: a task of p waits for another`
		}
	})
}

func PondChild(urls []string) {
	p := pond.NewPool(8) // want `unboundedqueue`
	for _, url := range urls {
		p.Submit(func() {
			p.Submit(func() { links(url) }).Wait() // want `pooldeadlock: .*waits for another`
		})
	}
	p.StopAndWait()
}

func PondGroup(urls []string) {
	p := pond.NewPool(8) // want `unboundedqueue`
	for _, url := range urls {
		p.Submit(func() {
			group := p.NewGroup()
			group.Submit(func() { links(url) })
			group.Wait() // want `pooldeadlock`
		})
	}
	p.StopAndWait()
}

func SubmitWait(urls []string) {
	p := workerpool.New(8) // want `unboundedqueue`
	for _, url := range urls {
		p.Submit(func() {
			p.SubmitWait(func() { links(url) }) // want `pooldeadlock`
			p.DoWait(func() { links(url) })     // want `pooldeadlock`
		})
	}
	p.StopWait()
}

func ClosesOwnPool(p *poolkit.Pool) error {
	return p.Go(func() {
		p.Close() // want `pooldeadlock: .*and so for itself`
	})
}

func ClosesOwnScheduler(ctx context.Context, s *poolkit.Scheduler) (*poolkit.Series, error) {
	return s.AtFixedDelay(ctx, 0, 1e9, func(context.Context) error {
		return s.Close() // want `pooldeadlock: .*and so for itself`
	})
}

func OuterContext(ctx context.Context, p *poolkit.Pool, urls []string) error {
	return poolkit.ForEach(ctx, p, urls, func(_ context.Context, url string) error {
		return poolkit.ForEach(ctx, p, links(url), visit) // want `pooldeadlock: .*with an outer context`
	})
}

func NoContext(p *poolkit.Pool, url string) error {
	return p.Go(func() {
		group := poolkit.NewGroup(context.Background(), p) // want `pooldeadlock: .*with an outer context`
		group.Go(func(ctx context.Context) error { return visit(ctx, url) })
		group.Wait()
	})
}

func JoinsOwnGroup(ctx context.Context, p *poolkit.Pool, urls []string) error {
	group := poolkit.NewGroup(ctx, p)
	for _, url := range urls {
		group.Go(func(context.Context) error {
			group.Go(func(ctx context.Context) error { return visit(ctx, url) }) // want `pooldeadlock: .*waits for room`
			return nil
		})
	}
	return group.Wait()
}

type Cache struct {
	mu    sync.Mutex
	pool  *poolkit.Pool
	stale int
}

func NewCache() (*Cache, error) {
	config := poolkit.IOBound("refresh", 64)
	config.OnFull = poolkit.CallerRuns
	p, err := poolkit.New(config)
	return &Cache{pool: p}, err
}

func (c *Cache) refresh() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stale = 0
}

func (c *Cache) Invalidate() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stale++
	return c.pool.Go(c.refresh) // want `pooldeadlock: a submit to c.pool .* while c.mu is held`
}

func FeedsOwnInput(root string) {
	urls := make(chan string, 64)
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for url := range urls {
				for _, link := range links(url) {
					urls <- link // want `pooldeadlock: a worker waits for room in urls`
				}
			}
		})
	}
	urls <- root
	wg.Wait()
}

type Executor struct{ tasks chan func() }

func NewExecutor(n int) *Executor {
	e := &Executor{tasks: make(chan func(), 64)}
	for range n {
		go func() {
			for task := range e.tasks {
				task()
			}
		}()
	}
	return e
}

func (e *Executor) Submit(task func()) { e.tasks <- task }

func SubmitsFromTask(e *Executor, url string) {
	e.Submit(func() {
		e.Submit(func() { links(url) }) // want `pooldeadlock`
	})
}

var slots = semaphore.NewWeighted(8)

func RetakesToken(ctx context.Context, url string) {
	for _, link := range links(url) {
		if slots.Acquire(ctx, 1) != nil {
			return
		}
		go func() {
			defer slots.Release(1)
			RetakesToken(ctx, link) // want `pooldeadlock: a goroutine that holds slots waits to take it again`
		}()
	}
}
