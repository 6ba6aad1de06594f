package pooldeadlock

import (
	"context"
	"time"
)

type sheet struct {
	url   string
	links []sheet
}

func CrawlInPlace(root sheet) {
	pages := make(chan sheet, 64)
	for range 4 {
		go func() { // want `unnamedworker`
			for p := range pages {
				for _, link := range p.links {
					pages <- link // want `a worker waits for room in pages`
				}
			}
		}()
	}
	pages <- root
	select {}
}

func CrawlOrGiveUp(ctx context.Context, root sheet) {
	pages := make(chan sheet, 64)
	for range 4 {
		go func() { // want `unnamedworker`
			for p := range pages {
				for _, link := range p.links {
					select {
					case pages <- link:
					case <-time.After(time.Second):
					case <-ctx.Done():
					}
				}
			}
		}()
	}
	pages <- root
	select {}
}

func TakeTurns(spare []sheet, visit func(sheet)) {
	pages := make(chan sheet, 4)
	for range 4 {
		go func() { // want `unnamedworker`
			for p := range pages {
				visit(p)
				pages <- p
			}
		}()
	}
	pages <- spare[0]
	select {}
}

func RetryInPlace(root sheet, visit func(sheet) error) {
	pages := make(chan sheet, 4)
	retry := func() {
		for p := range pages {
			if visit(p) != nil {
				pages <- p // want `a worker waits for room in pages`
			}
		}
	}
	for range 4 {
		go func() { retry() }()
	}
	pages <- root
	select {}
}

// A stage hands its pages to the next one, which has workers of its own.
type stage struct {
	pages chan sheet
	next  *stage
}

func newStage(next *stage) *stage {
	s := &stage{make(chan sheet, 64), next}
	for range 4 {
		go s.work() // want `unnamedworker`
	}
	return s
}

func (s *stage) work() {
	for p := range s.pages {
		s.next.accept(sheet{url: p.url})
	}
}

func (s *stage) accept(p sheet) { s.pages <- p }

type crawler struct{ pages chan sheet }

func (c *crawler) offer(p sheet) {
	if len(c.pages) < cap(c.pages) {
		c.pages <- p
	}
}

func (c *crawler) put(ctx context.Context, p sheet) {
	select {
	case c.pages <- p:
	case <-ctx.Done():
	}
}

func (c *crawler) crawl() {
	for p := range c.pages {
		c.offer(p.links[0])
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		c.put(ctx, p.links[1])
		cancel()
	}
}

func newCrawler() *crawler {
	c := &crawler{make(chan sheet, 64)}
	for range 4 {
		go c.crawl() // want `unnamedworker`
	}
	return c
}

func RetriesInItsOwnPlace(fetch func(int) error) {
	parts := make(chan int, 16)
	for part := range 16 {
		parts <- part
	}
	for range 4 {
		go func() { // want `unnamedworker`
			for part := range parts {
				if fetch(part) != nil {
					parts <- part
				}
			}
		}()
	}
	select {}
}

func RetriesWhileMoreCome(more <-chan int, fetch func(int) error) {
	parts := make(chan int, 16)
	for range 4 {
		go func() {
			for part := range parts {
				if fetch(part) != nil {
					parts <- part // want `a worker waits for room in parts`
				}
			}
		}()
	}
	for part := range more {
		parts <- part
	}
	close(parts)
}
