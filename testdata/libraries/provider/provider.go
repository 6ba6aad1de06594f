// Package provider hands out libraries' values, so that its importers need not import the libraries.
package provider

import (
	"context"
	"sync"

	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"golang.org/x/sync/errgroup"
)

type (
	Group = errgroup.Group
	Tasks struct{ sync.WaitGroup }
)

const NoLimit = -1

func Tracker() *sync.WaitGroup { return new(sync.WaitGroup) }

func Limited(ctx context.Context) *errgroup.Group {
	g, _ := errgroup.WithContext(ctx)
	g.SetLimit(8)
	return g
}

func Limit(g *errgroup.Group) { g.SetLimit(8) }

func Feed(g *errgroup.Group, jobs <-chan func() error) {
	for job := range jobs {
		g.Go(job)
	}
}

func NewAnts(size int) (*ants.Pool, error) { return ants.NewPool(size) }

func NewPool() (*poolkit.Pool, error) { return poolkit.New(poolkit.IOBound("provided", 64)) }

func Config() poolkit.Config { return poolkit.CPUBound("provided", 64) }

func Drain(pool *poolkit.Pool) { _ = pool.Close() }

var shared = sync.OnceValues(NewPool)

func Shared() (*poolkit.Pool, error) { return shared() }
