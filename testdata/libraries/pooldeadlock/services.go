//poolvet:file-ignore unnamedworker,rawgo those rules have fixtures of their own

package pooldeadlock

import (
	"context"
	"sync"
	"time"

	"github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"golang.org/x/sync/errgroup"
)

func (s *Stage) ThroughWrapper(url string) error {
	return s.Run(func() {
		s.Run(func() { links(url) }) // want `pooldeadlock`
	})
}

func WrappersOfTwo(first, second *Stage, url string) error {
	return first.Run(func() { second.Run(func() { links(url) }) })
}

type page struct{ pool *ants.Pool }

var pages, _ = ants.NewPool(8)

func (p page) follow() { p.pool.Submit(func() {}) } // want `pooldeadlock`

func UnderAnotherName() error { return pages.Submit(page{pages}.follow) }

type Consumer struct{ group errgroup.Group }

func (c *Consumer) Start(urls <-chan string) {
	c.group.SetLimit(8)
	c.group.Go(func() error {
		for url := range urls {
			c.group.Go(func() error { return visit(context.TODO(), url) })
		}
		return nil
	})
}

type Sweep struct{ group errgroup.Group }

func (s *Sweep) Run(urls []string) error {
	s.group.SetLimit(8)
	s.group.Go(func() error {
		for _, url := range urls {
			s.group.Go(func() error { return visit(context.TODO(), url) })
		}
		return nil
	})
	return s.group.Wait()
}

func FewProducers(producers, workers int, next func() string) error {
	var g errgroup.Group
	g.SetLimit(producers + workers)
	for range producers {
		g.Go(func() error {
			g.Go(func() error { return visit(context.TODO(), next()) })
			return nil
		})
	}
	return g.Wait()
}

func AllProducers(workers int, next func() string) error {
	var g errgroup.Group
	g.SetLimit(workers)
	for range workers {
		g.Go(func() error {
			g.Go(func() error { return visit(context.TODO(), next()) }) // want `pooldeadlock`
			return nil
		})
	}
	return g.Wait()
}

func RetriesLater(url string) error {
	return pages.Submit(func() {
		time.AfterFunc(time.Second, func() { pages.Submit(func() { links(url) }) })
	})
}

func ChildGetsWorkerOrRunsInline(url string) error {
	return nonblocking.Submit(func() {
		var wg sync.WaitGroup
		wg.Add(1)
		if task := func() { defer wg.Done(); links(url) }; nonblocking.Submit(task) != nil {
			task()
		}
		wg.Wait()
	})
}

func AwaitsOtherPool(ctx context.Context, parents, children *poolkit.Pool) error {
	return parents.Execute(ctx, func(ctx context.Context) {
		if child, err := poolkit.Submit(ctx, children, price); err == nil {
			child.Get(ctx)
		}
	})
}

func FiresAndForgets(urls []string) {
	p := pond.NewPool(8) // want `unboundedqueue`
	for _, url := range urls {
		p.Submit(func() { p.Submit(func() { links(url) }) })
	}
	p.StopAndWait()
}

func ChildrenOnAnotherPool(urls []string) {
	parents, children := pond.NewPool(8, pond.WithQueueSize(8)), pond.NewPool(8, pond.WithQueueSize(8))
	group := parents.NewGroup()
	for _, url := range urls {
		group.Submit(func() { children.Submit(func() { links(url) }).Wait() })
	}
	group.Wait()
}

type Site struct {
	ctx  context.Context
	pool *poolkit.Pool
}

func (s *Site) Index(urls []string) error { return poolkit.ForEach(s.ctx, s.pool, urls, s.indexPage) }

func (s *Site) indexPage(_ context.Context, url string) error {
	return poolkit.ForEach(s.ctx, s.pool, links(url), visit) // want `pooldeadlock: .*with an outer context`
}

func (s *Site) Check(urls []string) error { return poolkit.ForEach(s.ctx, s.pool, urls, s.checkPage) }

func (s *Site) checkPage(ctx context.Context, url string) error { return s.checkLinks(ctx, links(url)) }

func (s *Site) checkLinks(ctx context.Context, urls []string) error {
	if len(urls) > 100 {
		ctx = context.WithoutCancel(ctx)
	}
	return poolkit.ForEach(ctx, s.pool, urls, visit)
}

func (s *Site) Every(scheduler *poolkit.Scheduler, urls []string) (*poolkit.Series, error) {
	return scheduler.AtFixedRate(s.ctx, 0, time.Minute, func(ctx context.Context) error {
		return poolkit.ForEach(ctx, s.pool, urls, visit)
	})
}

func (c *Cache) RefreshAll(ctx context.Context, urls []string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return poolkit.ForEach(ctx, c.pool, urls, func(context.Context, string) error { // want `pooldeadlock: .*while c.mu is held`
		c.refresh()
		return nil
	})
}

type Pipeline struct{ in, out chan string }

func Stages(stages []*Pipeline) {
	for _, stage := range stages[:2] {
		for range 4 {
			go func() {
				for url := range stage.in {
					stage.out <- url
				}
			}()
		}
	}
}

func ReusesBuffers(urls <-chan string, spare chan []byte) {
	for range 4 {
		go func() {
			for url := range urls {
				select {
				case buffer := <-spare:
					links(url + string(buffer))
					spare <- buffer
				case <-time.After(time.Second):
				}
			}
		}()
	}
}

func RequeuesAside(urls chan string) {
	for range 4 {
		go func() {
			for url := range urls {
				time.AfterFunc(time.Second, func() { urls <- url })
			}
		}()
	}
}

func SelectsOwnInput(ctx context.Context, root string) {
	urls := make(chan string, 64)
	for range 4 {
		go func() {
			for {
				select {
				case <-ctx.Done():
					return
				case url := <-urls:
					for _, link := range links(url) {
						urls <- link // want `pooldeadlock`
					}
				}
			}
		}()
	}
	urls <- root
}

func PutsBackWhatItTook(url string) {
	urls := make(chan string, 4)
	for range 4 {
		go func() {
			for url := range urls {
				if visit(context.TODO(), url) != nil {
					urls <- url // want `pooldeadlock`
				}
			}
		}()
	}
	for _, link := range links(url) {
		urls <- link
	}
	close(urls)
}
