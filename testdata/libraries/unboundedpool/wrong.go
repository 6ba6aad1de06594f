//poolvet:file-ignore unnamedworker names have fixtures of their own

package unboundedpool

import (
	"context"
	"net"
	"net/http"

	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

func fetch(string) error { return nil }

func PerElement(urls []string) error {
	var g errgroup.Group // want `unboundedpool: g has no limit, and gets one goroutine per element of urls`
	for _, url := range urls {
		g.Go(func() error { return fetch(url) })
	}
	return g.Wait()
}

func PerConnection(ctx context.Context, ln net.Listener, handle func(net.Conn) error) error {
	g, _ := errgroup.WithContext(ctx) // want `unboundedpool: .*per connection from ln.Accept`
	for {
		conn, err := ln.Accept()
		if err != nil {
			return g.Wait()
		}
		g.Go(func() error { return handle(conn) })
	}
}

type Server struct {
	background errgroup.Group // want `unboundedpool: background has no limit, and gets one goroutine per request`
}

func (s *Server) ServeHTTP(_ http.ResponseWriter, r *http.Request) { s.warm(r.URL.Path) }

func (s *Server) warm(url string) { s.background.Go(func() error { return fetch(url) }) }

func fetchAll(g *errgroup.Group, urls []string) {
	for _, url := range urls {
		g.Go(func() error { return fetch(url) })
	}
}

func FedByHelper(urls []string) error {
	g := &errgroup.Group{} // want `unboundedpool`
	fetchAll(g, urls)
	return g.Wait()
}

func LimitIsInput(urls []string) error {
	var g errgroup.Group
	g.SetLimit(len(urls)) // want `unboundedpool: the limit of g grows with urls`
	for _, url := range urls {
		g.Go(func() error { return fetch(url) })
	}
	return g.Wait()
}

func LimitInside(ctx context.Context, urls []string) error {
	sem := semaphore.NewWeighted(8)
	var g errgroup.Group // want `unboundedpool`
	for _, url := range urls {
		g.Go(func() error {
			if err := sem.Acquire(ctx, 1); err != nil {
				return err
			}
			defer sem.Release(1)
			return fetch(url)
		})
	}
	return g.Wait()
}

func HugeSemaphore(urls <-chan string) {
	slots := make(chan struct{}, 500_000) // want `unboundedpool: slots allows 500_000 goroutines`
	for url := range urls {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			fetch(url)
		}()
	}
}

func WorkerPerItem(ctx context.Context, urls []string) error {
	pool, err := poolkit.New(poolkit.Config{Name: "fetch", CoreWorkers: len(urls), Queue: poolkit.Handoff()}) // want `unboundedpool: .*grows with urls`
	if err != nil {
		return err
	}
	defer pool.Close()
	return poolkit.ForEach(ctx, pool, urls, func(_ context.Context, url string) error { return fetch(url) })
}

var shared, _ = ants.NewPool(-1) // want `unboundedpool: a size of -1 leaves shared`

func Prefetch(url string) error { return shared.Submit(func() { fetch(url) }) }

var defaultSize = 0

type Mailer struct{ pool *ants.Pool }

func newMailer(size int) (*Mailer, error) {
	pool, err := ants.NewPool(size) // want `unboundedpool: a size of size`
	return &Mailer{pool: pool}, err
}

func NewMailer() (*Mailer, error) { return newMailer(defaultSize) }
