// Package levels holds findings whose level depends on what drives them. Each function's name ends in its own.
package levels

import (
	"github.com/alitto/pond/v2"
	"golang.org/x/sync/errgroup"
)

func BatchQueueWarning(items []func()) {
	pool := pond.NewPool(4) // want `unboundedqueue`
	defer pool.StopAndWait()
	for _, item := range items {
		pool.Submit(item)
	}
}

func StreamQueueError(items <-chan func()) {
	pool := pond.NewPool(4) // want `unboundedqueue`
	defer pool.StopAndWait()
	for item := range items {
		pool.Submit(item)
	}
}

func LimitOfInputError(items []func() error) error {
	var g errgroup.Group
	g.SetLimit(len(items)) // want `unboundedpool`
	for _, item := range items {
		g.Go(item)
	}
	return g.Wait()
}

func LimitOfOwnListWarning(peers func() []func() error) error {
	var g errgroup.Group
	all := peers()
	g.SetLimit(len(all)) // want `unboundedpool`
	for _, peer := range all {
		g.Go(peer)
	}
	return g.Wait()
}

func BatchGroupWarning(items []func() error) error {
	var g errgroup.Group // want `unboundedpool`
	for _, item := range items {
		g.Go(item)
	}
	return g.Wait()
}

func StreamGroupError(items <-chan func() error) error {
	var g errgroup.Group // want `unboundedpool`
	for item := range items {
		g.Go(item)
	}
	return g.Wait()
}

type Uploader struct{ pool pond.Pool }

func AwaitedBatchesWarning() *Uploader {
	return &Uploader{pool: pond.NewPool(4)} // want `unboundedqueue` `unnamedworker`
}

func (u *Uploader) Upload(parts []func()) error {
	batch := u.pool.NewGroup()
	for _, part := range parts {
		batch.Submit(part)
	}
	return batch.Wait()
}
