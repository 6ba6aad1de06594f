// Package wiki finds the pages that can be reached from a start page.
package wiki

import "sync"

// Crawler follows links.
type Crawler struct {
	links func(page string) []string
	seen  sync.Map
	wg    sync.WaitGroup
	spare chan struct{}
}

// Reachable returns the pages that start leads to.
func Reachable(start string, links func(string) []string) []string {
	c := &Crawler{links: links}
	c.spare = make(chan struct{}, 10)
	c.visit(start)
	c.wg.Wait()
	var pages []string
	for page := range c.seen.Range {
		pages = append(pages, page.(string))
	}
	return pages
}

func (c *Crawler) visit(page string) {
	if _, dup := c.seen.LoadOrStore(page, true); dup {
		return
	}
	for _, next := range c.links(page) {
		select {
		case c.spare <- struct{}{}:
			c.wg.Go(func() {
				defer func() { <-c.spare }()
				c.visit(next)
			})
		default:
			c.visit(next)
		}
	}
}
