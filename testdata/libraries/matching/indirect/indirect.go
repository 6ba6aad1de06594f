// Package indirect uses libraries that it does not import.
package indirect

import (
	"context"

	"example.com/libraries/provider"
)

func Alias(jobs <-chan func() error) error {
	var g provider.Group // want `unboundedpool`
	for job := range jobs {
		g.Go(job)
	}
	return g.Wait()
}

func Result(jobs <-chan func()) {
	wg := provider.Tracker()
	for job := range jobs {
		wg.Go(job) // want `unboundedgo`
	}
	wg.Wait()
}

func Promoted(tasks *provider.Tasks, jobs <-chan func()) {
	for job := range jobs {
		tasks.Go(job) // want `unboundedgo`
	}
}

func MadeWithLimit(ctx context.Context, jobs <-chan func() error) error {
	g := provider.Limited(ctx)
	for job := range jobs {
		g.Go(job)
	}
	return g.Wait()
}

func GivenLimit(jobs <-chan func() error) error {
	var g provider.Group
	provider.Limit(&g)
	for job := range jobs {
		g.Go(job)
	}
	return g.Wait()
}

func FedElsewhere(jobs <-chan func() error) error {
	var g provider.Group // want `unboundedpool: g has no limit, .* at provider/provider.go`
	provider.Feed(&g, jobs)
	return g.Wait()
}

func LimitedAndFedElsewhere(jobs <-chan func() error) error {
	var g provider.Group
	g.SetLimit(8)
	provider.Feed(&g, jobs)
	return g.Wait()
}

func SizedByInput(items []string) {
	pool, _ := provider.NewAnts(len(items)) // want `unboundedpool: .*grows with items`
	defer pool.Release()
}

func Misconfigured(ctx context.Context) {
	provider.Limited(ctx).SetLimit(0) // want `poolconfig`
}
