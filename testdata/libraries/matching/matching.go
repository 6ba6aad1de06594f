// Package matching writes catalogued calls in each way that Go allows.
package matching

import (
	"context"
	"sync"

	bugs "github.com/panjf2000/ants/v2"
	. "golang.org/x/sync/errgroup"

	"example.com/libraries/provider"
)

type Job = func() error

func DotImport(ctx context.Context, jobs <-chan Job) error {
	g, _ := WithContext(ctx) // want `unboundedpool`
	for job := range jobs {
		g.Go(job)
	}
	return g.Wait()
}

type batch = Group

func Alias(jobs <-chan Job) error {
	g := new(batch) // want `unboundedpool`
	for job := range jobs {
		g.Go(job)
	}
	return g.Wait()
}

const (
	auto      = 0
	perShard  = 50_000
	allShards = 4 * perShard
)

func Renamed() (*bugs.Pool, error)  { return bugs.NewPool(auto) }             // want `unboundedpool: a size of auto`
func Imported() (*bugs.Pool, error) { return bugs.NewPool(provider.NoLimit) } // want `unboundedpool`
func Computed() (*bugs.Pool, error) { return bugs.NewPool(allShards) }        // want `unboundedpool: .*allows allShards goroutines`
func Modest() (*bugs.Pool, error)   { return bugs.NewPool(perShard) }

func FunctionValue() (*bugs.Pool, error) {
	build := bugs.NewPool
	return build(0) // want `unboundedpool`
}

func Instantiated[T any](f func(T)) (*bugs.PoolWithFuncGeneric[T], error) {
	return bugs.NewPoolWithFuncGeneric[T](0, f) // want `unboundedpool`
}

type crawler struct {
	Group // want `unboundedpool`
}

func Embedded(jobs <-chan Job) error {
	var c crawler
	for job := range jobs {
		c.Go(job)
	}
	return c.Wait()
}

type politeCrawler struct{ *Group }

func EmbeddedWithLimit(jobs <-chan Job) error {
	c := politeCrawler{&Group{}}
	c.SetLimit(8)
	for job := range jobs {
		c.Go(job)
	}
	return c.Wait()
}

type runner[T any] struct {
	group Group // want `unboundedpool`
}

func (r *runner[T]) Run(items <-chan T, f func(T) error) error {
	for item := range items {
		r.group.Go(func() error { return f(item) })
	}
	return r.group.Wait()
}

func MethodValue(jobs <-chan Job) error {
	var g Group // want `unboundedpool`
	spawn := g.Go
	for job := range jobs {
		spawn(job)
	}
	return g.Wait()
}

func LimitByMethodValue(jobs <-chan Job) error {
	var g Group
	limit, spawn := g.SetLimit, g.Go
	limit(8)
	for job := range jobs {
		spawn(job)
	}
	return g.Wait()
}

func MethodExpression(jobs <-chan Job) error {
	var open, limited Group // want `unboundedpool: open has no limit`
	(*Group).SetLimit(&limited, 8)
	for job := range jobs {
		(*Group).Go(&open, job)
		(*Group).Go(&limited, job)
	}
	limited.Wait()
	return open.Wait()
}

type limiter interface{ SetLimit(int) }

func configure(l limiter) { l.SetLimit(8) }

func LimitThroughInterface(jobs <-chan Job) error {
	var g Group
	configure(&g)
	for job := range jobs {
		g.Go(job)
	}
	return g.Wait()
}

// A lookalike has a library's names and none of its behaviour.
type lookalike struct{ sync.Mutex }

func (*lookalike) Go(job Job)   { _ = job() }
func (*lookalike) SetLimit(int) {}

func Lookalike(jobs <-chan Job) {
	var g lookalike
	g.SetLimit(0)
	for job := range jobs {
		g.Go(job)
	}
}
