// Package poolconfig has the settings that depend on the code around them. Package refusals has the plain ones.
package poolconfig

import (
	"encoding/json"
	"runtime"

	"github.com/poolvet/poolvet/poolkit"
	"github.com/sourcegraph/conc/pool"
	"golang.org/x/sync/errgroup"

	"example.com/libraries/provider"
)

func LimitAfterGo(task func() error) error {
	var g errgroup.Group
	g.Go(task)
	g.SetLimit(8) // want `poolconfig: g.SetLimit comes after a task was started`
	return g.Wait()
}

func LimitInLoop(tasks []func()) {
	p := pool.New()
	for _, task := range tasks {
		p.WithMaxGoroutines(8) // want `poolconfig: .*comes after a task`
		p.Go(task)
	}
	p.Wait()
}

func LimitBetweenRounds(first, second func() error) error {
	var g errgroup.Group
	g.SetLimit(2)
	g.Go(first)
	if err := g.Wait(); err != nil {
		return err
	}
	g.SetLimit(8)
	g.Go(second)
	return g.Wait()
}

func GroupPerRound(tasks []func() error) {
	for _, task := range tasks {
		g := new(errgroup.Group)
		g.SetLimit(2)
		g.Go(task)
		g.Wait()
	}
}

type lane struct{ group errgroup.Group }

func TwoGroups(fast, slow *lane, task func() error) {
	fast.group.SetLimit(8)
	fast.group.Go(task)
	slow.group.SetLimit(2)
	slow.group.Go(task)
}

func limited(n int) *errgroup.Group {
	g := new(errgroup.Group)
	if n > 0 {
		g.SetLimit(n)
	}
	return g
}

func ZeroIsSkipped() *errgroup.Group { return limited(0) }

const parallelism = 0

func ZeroConstantIsSkipped(g *errgroup.Group) {
	if parallelism > 0 {
		g.SetLimit(parallelism)
	}
}

func ZeroConstant(g *errgroup.Group) {
	g.SetLimit(parallelism) // want `poolconfig`
}

var orders = poolkit.Config{Name: "orders", CoreWorkers: 8, MaxWorkers: 4, Queue: poolkit.FIFO(64)}

func FromPackageVariable() (*poolkit.Pool, error) {
	return poolkit.New(orders) // want `poolconfig: .*MaxWorkers is 4, below CoreWorkers`
}

func base() poolkit.Config { return poolkit.Config{Name: "orders", CoreWorkers: 4} }

func FromHelper() (*poolkit.Pool, error) {
	return poolkit.New(base()) // want `poolconfig: .*Queue is not set`
}

func Completed() (*poolkit.Pool, error) {
	config := base()
	config.Queue = poolkit.FIFO(64)
	return poolkit.New(config)
}

func FieldByField() (*poolkit.Pool, error) {
	var config poolkit.Config
	config.Name = "orders"
	config.MaxWorkers = 8
	config.Queue = poolkit.FIFO(64)
	return poolkit.New(config) // want `poolconfig: .*with no CoreWorkers`
}

func Reused() (fixed, elastic *poolkit.Pool) {
	config := poolkit.Config{Name: "fixed", CoreWorkers: 8, Queue: poolkit.FIFO(64)}
	fixed, _ = poolkit.New(config)
	config.MaxWorkers = 4
	elastic, _ = poolkit.New(config) // want `poolconfig`
	return fixed, elastic
}

func withDefaults(config poolkit.Config) (*poolkit.Pool, error) {
	if config.CoreWorkers == 0 {
		config.CoreWorkers = runtime.NumCPU()
	}
	return poolkit.New(config)
}

func Defaulted() (*poolkit.Pool, error) {
	return withDefaults(poolkit.Config{Name: "orders", Queue: poolkit.FIFO(64)})
}

func Decoded(text []byte) (*poolkit.Pool, error) {
	config := poolkit.Config{Queue: poolkit.FIFO(64)}
	if err := json.Unmarshal(text, &config); err != nil {
		return nil, err
	}
	return poolkit.New(config)
}

func WithOptions(options ...func(*poolkit.Config)) (*poolkit.Pool, error) {
	config := &poolkit.Config{}
	for _, option := range options {
		option(config)
	}
	return poolkit.New(*config)
}

func size(config *poolkit.Config) { config.CoreWorkers = 4 }

func SetByHelper() (*poolkit.Pool, error) {
	config := &poolkit.Config{Name: "orders", Queue: poolkit.FIFO(64)}
	size(config)
	return poolkit.New(*config)
}

var registry = map[string]poolkit.Config{}

func Load(text []byte) error { return json.Unmarshal(text, any(registry)) }

func FromRegistry(name string) (*poolkit.Pool, error) { return poolkit.New(registry[name]) }

var tuned = poolkit.Config{Name: "orders", CoreWorkers: 8, Queue: poolkit.FIFO(64)}

func Throttle() { tuned.MaxWorkers = 1 }

func Tuned() (*poolkit.Pool, error) { return poolkit.New(tuned) }

func FromAnotherPackage() (*poolkit.Pool, error) { return poolkit.New(provider.Config()) }

func sized() (string, int) { return "orders", 64 }

func FromSeveralResults() (*poolkit.Pool, error) { return poolkit.New(poolkit.CPUBound(sized())) }

func Resized(pool *poolkit.Pool, n int) {
	pool.Resize(8, 4) // want `poolconfig: pool.Resize returns an error here`
	pool.Resize(n, 4)
	pool.Resize(4, 0)
}
