// Package calls has each catalogued call that is worth a finding, beside its bounded form.
package calls

import (
	"context"
	"net"
	"sync"
	"time"

	"golang.org/x/net/netutil"
	"golang.org/x/net/quic"
	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

func work(string)        {}
func check(string) error { return nil }

func WaitGroup(items []string, jobs <-chan string) {
	var wg sync.WaitGroup
	wg.Go(func() { work("one") }) // want `rawgo: wg.Go starts a goroutine`
	for _, item := range items {
		wg.Go(func() { work(item) }) // want `fanout: one goroutine per element of items`
	}
	for job := range jobs {
		wg.Go(func() { work(job) }) // want `unboundedgo`
	}
	wg.Wait()
}

func Timers(ctx context.Context, jobs <-chan string) {
	for job := range jobs {
		time.AfterFunc(time.Second, func() { work(job) })
		context.AfterFunc(ctx, func() { work(job) })
	}
}

func Errgroup(ctx context.Context, jobs <-chan string) {
	var zero, negative, none, limited errgroup.Group // want `unboundedpool: zero has no limit`
	derived, _ := errgroup.WithContext(ctx)          // want `unboundedpool: derived has no limit`
	negative.SetLimit(-1)                            // want `unboundedpool: negative has no limit`
	none.SetLimit(0)                                 // want `poolconfig: none.SetLimit is given a limit of 0: every task then waits`
	limited.SetLimit(8)
	for job := range jobs {
		task := func() error { return check(job) }
		zero.Go(task)
		derived.TryGo(task)
		negative.Go(task)
		none.Go(task)
		limited.Go(task)
	}
	zero.Wait()
	derived.Wait()
	negative.Wait()
	none.Wait()
	limited.Wait()
}

func SemaphoreBefore(ctx context.Context, jobs <-chan string) error {
	sem := semaphore.NewWeighted(8)
	for job := range jobs {
		if err := sem.Acquire(ctx, 1); err != nil {
			return err
		}
		go func() {
			defer sem.Release(1)
			work(job)
		}()
	}
	return sem.Acquire(ctx, 8)
}

func SemaphoreInside(ctx context.Context, jobs <-chan string) {
	sem := semaphore.NewWeighted(8)
	for job := range jobs {
		go func() { // want `unboundedgo: .*sem is taken inside the goroutine`
			if sem.Acquire(ctx, 1) == nil {
				defer sem.Release(1)
				work(job)
			}
		}()
	}
}

func SemaphoreTooSmall(ctx context.Context) error {
	sem := semaphore.NewWeighted(8)
	return sem.Acquire(ctx, 10) // want `poolconfig: sem.Acquire asks for 10 of 8 tokens`
}

func Paced(ctx context.Context, jobs <-chan string) {
	limiter := rate.NewLimiter(100, 1)
	for job := range jobs {
		if limiter.Wait(ctx) != nil {
			return
		}
		go work(job) // want `unboundedgo: .*limiter limits how fast they start`
	}
}

func LimitedListener(ln net.Listener, handle func(net.Conn)) error {
	ln = netutil.LimitListener(ln, 1000)
	for {
		conn, err := ln.Accept()
		if err != nil {
			return err
		}
		go handle(conn)
	}
}

func QUIC(ctx context.Context, endpoint *quic.Endpoint, handle func(*quic.Stream)) error {
	for {
		conn, err := endpoint.Accept(ctx)
		if err != nil {
			return err
		}
		go streams(ctx, conn, handle) // want `unboundedgo: one goroutine per connection from endpoint.Accept`
	}
}

func streams(ctx context.Context, conn *quic.Conn, handle func(*quic.Stream)) {
	for {
		stream, err := conn.AcceptStream(ctx)
		if err != nil {
			return
		}
		go handle(stream)
	}
}
