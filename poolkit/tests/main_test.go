package tests

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"

	"github.com/poolvet/poolvet/poolkit"
)

func TestMain(m *testing.M) {
	if name := os.Getenv(childVariable); name != "" {
		children[name]()
		return
	}
	// Defaults, which the command line overrides.
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "400")); err != nil {
		panic(err)
	}
	goleak.VerifyTestMain(m)
}

var (
	background = context.Background()
	errBoom    = errors.New("boom")

	queues = map[string]poolkit.Queue{
		"fifo 1":   poolkit.FIFO(1),
		"fifo 100": poolkit.FIFO(100),
		"priority": poolkit.PriorityQueue(3),
		"handoff":  poolkit.Handoff(),
	}
	policies = map[string]poolkit.Policy{
		"abort":          poolkit.Abort,
		"caller-runs":    poolkit.CallerRuns,
		"discard":        poolkit.Discard,
		"discard-oldest": poolkit.DiscardOldest,
		"block":          poolkit.Block,
	}
	// mishaps are the ways for a task or hook not to return.
	mishaps = map[string]func(){
		"panic":  func() { panic(errBoom) },
		"goexit": runtime.Goexit,
	}
)

// inBubbles runs test for each case, in a synctest bubble of its own.
func inBubbles[T any](t *testing.T, cases map[string]T, test func(*testing.T, T)) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { test(t, c) })
		})
	}
}

func fixed(workers int, queue poolkit.Queue) poolkit.Config {
	return poolkit.Config{Name: "orders", CoreWorkers: workers, Queue: queue}
}

func withPolicy(config poolkit.Config, policy poolkit.Policy) poolkit.Config {
	config.OnFull = policy
	return config
}

// newPool returns a pool that is stopped when the test ends.
func newPool(t *testing.T, config poolkit.Config) *poolkit.Pool {
	t.Helper()
	p, err := poolkit.New(config)
	require.NoError(t, err)
	t.Cleanup(func() {
		p.ShutdownNow()
		require.NoError(t, p.Close())
	})
	return p
}

// settled returns the pool's state once everything in the bubble is blocked.
func settled(p *poolkit.Pool) poolkit.Stats {
	synctest.Wait()
	return p.Stats()
}

// occupy submits n tasks that last until release is called or the test ends.
func occupy(t *testing.T, p *poolkit.Pool, n int) (release func()) {
	t.Helper()
	gate := make(chan struct{})
	release = sync.OnceFunc(func() { close(gate) })
	t.Cleanup(release)
	for range n {
		require.NoError(t, p.Go(func() { <-gate }))
	}
	return release
}

func submit[T any](t *testing.T, ctx context.Context, p *poolkit.Pool, task func(context.Context) (T, error)) *poolkit.Future[T] {
	t.Helper()
	f, err := poolkit.Submit(ctx, p, task)
	require.NoError(t, err)
	return f
}

func errorOf[T any](f *poolkit.Future[T]) error {
	_, err := f.Get(background)
	return err
}

func answer(context.Context) (int, error) { return 42, nil }

func ownContext(ctx context.Context) (context.Context, error) { return ctx, nil }

func untilCancelled(ctx context.Context) (int, error) {
	<-ctx.Done()
	return 0, ctx.Err()
}

func nothing() {}

// async calls f in a new goroutine.
func async(f func() error) <-chan error {
	result := make(chan error, 1)
	go func() { result <- f() }()
	return result
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func upTo(n int) []int {
	numbers := make([]int, n)
	for i := range numbers {
		numbers[i] = i
	}
	return numbers
}

// A journal is a slice that goroutines may share.
type journal[T any] struct {
	mu      sync.Mutex
	entries []T
}

func (j *journal[T]) add(entry T) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.entries = append(j.entries, entry)
}

func (j *journal[T]) all() []T {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.entries)
}

// A gauge follows how many goroutines are between enter and leave.
type gauge struct{ now, peak atomic.Int64 }

func (g *gauge) enter() {
	now := g.now.Add(1)
	for peak := g.peak.Load(); now > peak && !g.peak.CompareAndSwap(peak, now); {
		peak = g.peak.Load()
	}
}

func (g *gauge) leave() { g.now.Add(-1) }

// A logBook collects log lines.
type logBook struct{ lines journal[[]byte] }

func (b *logBook) Write(line []byte) (int, error) {
	b.lines.add(bytes.Clone(line))
	return len(line), nil
}

func (b *logBook) String() string       { return string(bytes.Join(b.lines.all(), nil)) }
func (b *logBook) logger() *slog.Logger { return slog.New(slog.NewTextHandler(b, nil)) }
