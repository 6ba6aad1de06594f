package tests

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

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
				(&storm{t: t, pool: newPool(t, config), policy: policy, seed: seed}).run()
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
	t      *testing.T
	pool   *poolkit.Pool
	policy poolkit.Policy
	seed   uint64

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
		case roll == 1 && s.policy != poolkit.CallerRuns: // there it would end the submitter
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
