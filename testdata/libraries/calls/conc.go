package calls

import (
	"context"

	"github.com/sourcegraph/conc"
	"github.com/sourcegraph/conc/iter"
	"github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"
)

func ConcWaitGroup(items []string) {
	var wg conc.WaitGroup
	defer wg.Wait()
	for _, item := range items {
		wg.Go(func() { work(item) }) // want `fanout`
	}
}

func ConcPools(ctx context.Context, items []string) {
	var zero pool.Pool                                     // want `unboundedpool: zero has no limit`
	plain := pool.New()                                    // want `unboundedpool: plain has no limit`
	results := pool.NewWithResults[int]().WithContext(ctx) // want `unboundedpool: results has no limit`
	early := pool.New().WithMaxGoroutines(8).WithErrors().WithFirstError()
	late := pool.New().WithErrors().WithMaxGoroutines(8)
	bare := pool.New()
	bare.WithMaxGoroutines(8)
	for _, item := range items {
		zero.Go(func() { work(item) })
		plain.Go(func() { work(item) })
		results.Go(func(context.Context) (int, error) { return 0, check(item) })
		early.Go(func() error { return check(item) })
		late.Go(func() error { return check(item) })
		bare.Go(func() { work(item) })
	}
	zero.Wait()
	plain.Wait()
	results.Wait()
	early.Wait()
	late.Wait()
	bare.Wait()
}

func ConcLimitOnOriginal(items []string) error {
	original := pool.New() // want `unboundedpool`
	copied := original.WithErrors()
	original.WithMaxGoroutines(8)
	for _, item := range items {
		copied.Go(func() error { return check(item) })
	}
	return copied.Wait()
}

func ConcOptionalLimit(items []string, n int) error {
	p := pool.New().WithErrors()
	if n > 0 {
		p = p.WithMaxGoroutines(n)
	}
	for _, item := range items {
		p.Go(func() error { return check(item) })
	}
	return p.Wait()
}

func ConcZero() *pool.Pool { return pool.New().WithMaxGoroutines(0) } // want `poolconfig: .*the library refuses that`

func ConcStream(jobs <-chan string) {
	s := stream.New()
	for job := range jobs {
		s.Go(func() stream.Callback { return func() { work(job) } })
	}
	s.Wait()
}

func ConcIter(items []string) {
	visit := func(item *string) { work(*item) }
	iter.ForEach(items, visit)
	iter.Iterator[string]{}.ForEach(items, visit)
	iter.Iterator[string]{MaxGoroutines: 8}.ForEach(items, visit)
	iter.Iterator[string]{MaxGoroutines: len(items)}.ForEach(items, visit) // want `unboundedpool: .*grows with items`
	mapper := iter.Mapper[string, int]{MaxGoroutines: -1}
	mapper.Map(items, func(*string) int { return 0 }) // want `poolconfig: .*no work done`
}
