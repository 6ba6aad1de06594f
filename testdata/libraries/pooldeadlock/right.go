//poolvet:file-ignore unnamedworker,rawgo those rules have fixtures of their own

package pooldeadlock

import (
	"context"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"golang.org/x/sync/errgroup"
)

func Walk(ctx context.Context, p *poolkit.Pool, url string) error {
	return poolkit.ForEach(ctx, p, links(url), func(ctx context.Context, link string) error {
		return Walk(ctx, p, link)
	})
}

func DerivedContext(outer context.Context, p *poolkit.Pool, urls []string) error {
	return poolkit.ForEach(outer, p, urls, func(ctx context.Context, url string) error {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		group := poolkit.NewGroup(ctx, p)
		group.Go(func(ctx context.Context) error { return visit(ctx, url) })
		return group.Wait()
	})
}

type request struct{ ctx context.Context }

func ContextInStruct(outer context.Context, p *poolkit.Pool, urls []string) error {
	return poolkit.ForEach(outer, p, urls, func(ctx context.Context, url string) error {
		r := request{ctx}
		return poolkit.ForEach(r.ctx, p, links(url), visit)
	})
}

func TwoPools(ctx context.Context, pages, images *poolkit.Pool, urls []string) error {
	return poolkit.ForEach(ctx, pages, urls, func(_ context.Context, url string) error {
		return poolkit.ForEach(ctx, images, links(url), visit)
	})
}

type Stage struct{ pool *ants.Pool }

func NewStage() *Stage {
	p, _ := ants.NewPool(8)
	return &Stage{p}
}

func (s *Stage) Run(task func()) error { return s.pool.Submit(task) }

func TwoStages(first, second *Stage, url string) error {
	return first.pool.Submit(func() { second.pool.Submit(func() { links(url) }) })
}

func (s *Stage) Forward(next *Stage, url string) error {
	return s.pool.Submit(func() { next.Run(func() { links(url) }) })
}

func Levels(pools []*poolkit.Pool, ctx context.Context, urls []string) error {
	return poolkit.ForEach(ctx, pools[0], urls, func(_ context.Context, url string) error {
		return poolkit.ForEach(ctx, pools[1], links(url), visit)
	})
}

func GroupPerLevel(urls []string) error {
	var outer errgroup.Group
	outer.SetLimit(4)
	for _, url := range urls {
		outer.Go(func() error {
			var inner errgroup.Group
			inner.SetLimit(4)
			for _, link := range links(url) {
				inner.Go(func() error { return visit(context.TODO(), link) })
			}
			return inner.Wait()
		})
	}
	return outer.Wait()
}

func InlineWhenFull(root string) error {
	var g errgroup.Group
	g.SetLimit(8)
	var crawl func(string) error
	crawl = func(url string) error {
		for _, link := range links(url) {
			if !g.TryGo(func() error { return crawl(link) }) {
				crawl(link)
			}
		}
		return nil
	}
	g.Go(func() error { return crawl(root) })
	return g.Wait()
}

func OneProducer(urls []string) error {
	var g errgroup.Group
	g.SetLimit(8)
	g.Go(func() error {
		for _, url := range urls {
			g.Go(func() error { return visit(context.TODO(), url) })
		}
		return nil
	})
	return g.Wait()
}

func NoLimit() error {
	var g errgroup.Group
	for range 2 {
		g.Go(func() error {
			g.Go(func() error { return nil })
			return nil
		})
	}
	return g.Wait()
}

var nonblocking, _ = ants.NewPool(8, ants.WithNonblocking(true))

func Refusing(url string) error {
	return nonblocking.Submit(func() {
		if task := func() { links(url) }; nonblocking.Submit(task) != nil {
			task()
		}
	})
}

var aborting, _ = poolkit.New(poolkit.IOBound("crawl", 64))

func FollowUp(url string) error {
	return aborting.Go(func() {
		if aborting.Go(func() { links(url) }) != nil {
			aborting.Shutdown()
		}
	})
}

func BlocksUntilTimeout(ctx context.Context, url string) error {
	return blocking.Execute(ctx, func(ctx context.Context) {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		if blocking.Execute(ctx, func(context.Context) { links(url) }) != nil {
			links(url)
		}
	})
}

func ClosesAside(p *poolkit.Pool) error {
	return p.Go(func() { go p.Close() })
}

func AwaitsEarlierTask(ctx context.Context, p *poolkit.Pool) error {
	first, err := poolkit.Submit(ctx, p, price)
	if err != nil {
		return err
	}
	return p.Execute(ctx, func(ctx context.Context) { first.Get(ctx) })
}

func AwaitsWithTimeout(p *poolkit.Pool, url string) error {
	return p.Go(func() {
		found := make(chan []string, 1)
		if p.Go(func() { found <- links(url) }) == nil {
			select {
			case <-found:
			case <-time.After(time.Second):
			}
		}
	})
}

func (c *Cache) InvalidateUnlocked() error {
	c.mu.Lock()
	c.stale++
	c.mu.Unlock()
	return c.pool.Go(c.refresh)
}

func (c *Cache) InvalidateOther(other *Cache) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.pool.Go(other.refresh)
}

func (c *Cache) InvalidateOnRefusingPool() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return aborting.Go(c.refresh)
}

func RequeuesIfRoom(urls chan string) {
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for url := range urls {
				select {
				case urls <- url + "/":
				default:
				}
			}
		})
	}
	wg.Wait()
}

func RoomForAll(all []string) {
	urls := make(chan string, len(all))
	for _, url := range all {
		urls <- url
	}
	var wg sync.WaitGroup
	for range 8 {
		wg.Go(func() {
			for url := range urls {
				if visit(context.TODO(), url) != nil {
					urls <- url
				}
			}
		})
	}
	wg.Wait()
}

func TwoExecutors(pages, images *Executor, url string) {
	pages.Submit(func() { images.Submit(func() { links(url) }) })
}

type process struct{ state chan int }

// A channel that holds a state is no limiter to wait for.
func (p *process) PassesStateOn(wait func() int) {
	p.state <- 1
	go func() {
		code := wait()
		<-p.state
		p.state <- code
	}()
}

type scaler struct {
	slots chan struct{}
	slow  bool
}

func (s *scaler) shrink() {
	if s.slow {
		s.slots <- struct{}{}
	}
}

func (s *scaler) ResizesItself(task func()) {
	s.slots <- struct{}{}
	go func() {
		task()
		s.shrink()
		<-s.slots
	}()
}
