package tests

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// racing runs test for each queue, at several GOMAXPROCS. It runs in a bubble,
// where goroutines still race and a lost wake-up is reported as a deadlock.
func racing(t *testing.T, test func(*testing.T, poolkit.Queue)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, processors := range []int{1, 2, 16} {
		runtime.GOMAXPROCS(processors)
		t.Run(fmt.Sprint("GOMAXPROCS ", processors), func(t *testing.T) { inBubbles(t, queues, test) })
	}
}

// together calls f(0) to f(n-1) concurrently.
func together(n int, f func(int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

func TestEveryTaskHasExactlyOneFate(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for name, policy := range policies {
			if queue == poolkit.Handoff() && policy == poolkit.DiscardOldest {
				continue
			}
			for seed := range uint64(6) {
				config := withPolicy(fixed(2, queue), policy)
				config.Name, config.CoreTimeout, config.KeepAlive = fmt.Sprint(name, " ", seed), true, time.Microsecond
				config.OnPanic = func(*poolkit.PanicError) {}
				(&storm{t: t, pool: newPool(t, config), seed: seed}).run()
			}
		}
	})
}

const (
	stormSubmitters = 6
	stormTasks      = 150 // for each submitter
	stormWorkers    = 4
)

// A storm races every kind of submit with cancellation, mishaps, resizes, idle
// time-outs and shutdown.
type storm struct {
	t    *testing.T
	pool *poolkit.Pool
	seed uint64

	runs     [stormSubmitters * stormTasks]atomic.Int32
	refused  [stormSubmitters * stormTasks]bool
	futures  [stormSubmitters * stormTasks]*poolkit.Future[int]
	returned []poolkit.Task
}

func (s *storm) run() {
	together(stormSubmitters, s.submitAll)
	require.NoError(s.t, s.pool.Close())

	var accepted, ran uint64
	for id, f := range s.futures {
		runs := s.runs[id].Load()
		ran += uint64(runs)
		if s.refused[id] {
			require.Zero(s.t, runs)
			continue
		}
		accepted++
		if f != nil {
			require.True(s.t, isClosed(f.Done()))
			err := errorOf(f)
			unrun := errors.Is(err, poolkit.ErrShutdown) || errors.Is(err, poolkit.ErrDiscarded) || errors.Is(err, context.Canceled)
			require.Equal(s.t, unrun, runs == 0, "task %d: %v", id, err)
		}
	}
	for _, task := range s.returned {
		task.Run(background)
	}
	for id := range s.runs {
		require.LessOrEqual(s.t, s.runs[id].Load(), int32(1))
	}
	stats := s.pool.Stats()
	require.Equal(s.t, ran, stats.Completed+stats.CallerRan, stats.Name)
	require.Equal(s.t, accepted, ran+stats.Discarded+stats.Cancelled+stats.Drained, stats.Name)
	require.LessOrEqual(s.t, stats.PeakWorkers, stormWorkers)
}

func (s *storm) submitAll(submitter int) {
	random := rand.New(rand.NewPCG(s.seed, uint64(submitter)))
	for i := range stormTasks {
		s.submitOne(submitter*stormTasks+i, random)
		switch roll := random.IntN(40); {
		case submitter == 0 && i == stormTasks*2/3 && s.seed%3 == 1:
			s.pool.Shutdown()
		case submitter == 0 && i == stormTasks*2/3 && s.seed%3 == 2:
			s.returned = s.pool.ShutdownNow()
		case roll == 0:
			core := 1 + random.IntN(stormWorkers)
			_ = s.pool.Resize(core, core+random.IntN(stormWorkers-core+1)) // fails after a shutdown
		case roll == 1:
			s.pool.Prestart()
		case roll == 2:
			time.Sleep(time.Microsecond) // wakes together with the idle time-out
		case roll == 3:
			stats := s.pool.Stats()
			assert.LessOrEqual(s.t, stats.Queued, stats.Capacity)
		}
	}
}

func (s *storm) submitOne(id int, random *rand.Rand) {
	roll := random.IntN(50)
	task := func() {
		s.runs[id].Add(1)
		switch {
		case s.pool.State() != poolkit.Running: // it may be a returned task, outside the pool
		case roll == 0:
			panic(errBoom)
		case roll == 1 && s.pool.Name()[0] != 'c': // under caller-runs it would end the submitter
			runtime.Goexit()
		case roll < 10:
			runtime.Gosched()
		}
	}
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	var err error
	switch random.IntN(3) {
	case 0:
		err = s.pool.Go(task)
	case 1:
		err = s.pool.Execute(ctx, func(context.Context) { task() }, poolkit.WithPriority(int8(roll%3)))
	default:
		s.futures[id], err = poolkit.Submit(ctx, s.pool, func(context.Context) (int, error) { task(); return id, nil })
		if err == nil && roll%3 == 0 {
			s.futures[id].Cancel()
		} else if err == nil && roll%3 == 1 {
			<-s.futures[id].Done()
		}
	}
	s.refused[id] = err != nil
}

func TestRacingSubmittersFillThePoolExactly(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		config := fixed(2, queue)
		config.MaxWorkers = 5
		for range 15 {
			p := newPool(t, config)
			for range 2 { // first with no workers, then with sleeping ones
				var accepted atomic.Int64
				var running gauge
				gate := make(chan struct{})
				room := 5 + p.Stats().Capacity
				together(8, func(i int) {
					for range (room + 3 + i) / 8 { // three more than fit
						if p.Go(func() { running.enter(); <-gate }) == nil {
							accepted.Add(1)
						}
					}
				})
				synctest.Wait()
				assert.EqualValues(t, room, accepted.Load())
				assert.EqualValues(t, 5, running.peak.Load())
				close(gate)
				synctest.Wait()
			}
		}
	})
}

// Each submitter has at most one task in the pool, so the pool is never full.
func TestPoolWithRoomNeverRefuses(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for _, workers := range []int{1, 3} {
			p := newPool(t, fixed(workers, queue))
			together(workers+min(4, p.Stats().Capacity), func(int) {
				for range 1000 {
					f, err := poolkit.Submit(background, p, answer)
					if !assert.NoError(t, err) {
						return
					}
					assert.NoError(t, errorOf(f))
				}
			})
		}
	})
}

func TestOneWorkerKeepsEachSubmittersOrder(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for range 5 {
			p := newPool(t, withPolicy(fixed(1, queue), poolkit.Block))
			var orders [4][]int
			together(len(orders), func(submitter int) {
				for i := range 500 {
					assert.NoError(t, p.Go(func() { orders[submitter] = append(orders[submitter], i) }))
				}
			})
			synctest.Wait()
			for _, order := range orders {
				require.Equal(t, upTo(500), order)
			}
		}
	})
}

func TestRacingBatchesShareThePoolWithinItsLimit(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for round := range 6 {
			p := newPool(t, withPolicy(fixed(3, queue), poolkit.Block))
			var running gauge
			together(6, func(i int) {
				var leaves atomic.Int64
				leaf := func() {
					running.enter()
					defer running.leave()
					if leaves.Add(1) == 40 && i == 0 && round%3 > 0 {
						[]func(){p.Shutdown, func() { p.ShutdownNow() }}[round%3-1]()
					}
					runtime.Gosched()
				}
				err := walk(background, p, []fanOut{forEach, group, forEachSeq}[i%3], 4, leaf)
				if err == nil {
					assert.EqualValues(t, 81, leaves.Load())
				} else {
					assert.ErrorIs(t, err, poolkit.ErrShutdown)
					assert.NotZero(t, round%3)
				}
			})
			require.LessOrEqual(t, running.peak.Load(), int64(3))
		}
	})
}
