package calls

import (
	"context"
	"time"

	"github.com/poolvet/poolvet/poolkit"
)

func Submits(ctx context.Context, pool *poolkit.Pool, jobs <-chan string) error {
	group := poolkit.NewGroup(ctx, pool)
	for job := range jobs {
		if err := pool.Go(func() { work(job) }); err != nil {
			return err
		}
		if err := pool.Execute(ctx, func(context.Context) { work(job) }); err != nil {
			return err
		}
		if _, err := poolkit.Submit(ctx, pool, func(context.Context) (int, error) { return 0, check(job) }); err != nil {
			return err
		}
		group.Go(func(context.Context) error { return check(job) })
	}
	return group.Wait()
}

func Batches(ctx context.Context, pool *poolkit.Pool, batches <-chan []string) {
	for batch := range batches {
		_ = poolkit.ForEach(ctx, pool, batch, func(_ context.Context, item string) error { return check(item) })
	}
}

func Routines(ctx context.Context, items []string, jobs <-chan string) {
	poolkit.Start(ctx, "one", func(context.Context) error { return check("one") })
	for _, item := range items {
		poolkit.Start(ctx, item, func(context.Context) error { return check(item) }) // want `fanout`
	}
	for job := range jobs {
		poolkit.Start(ctx, job, func(context.Context) error { return check(job) }) // want `unboundedgo`
	}
}

func Series(ctx context.Context, s *poolkit.Scheduler) (*poolkit.Series, error) {
	return s.AtFixedRate(ctx, 0, time.Second, func(context.Context) error {
		go work("tick") // want `unboundedgo: one goroutine per tick`
		return nil
	})
}
