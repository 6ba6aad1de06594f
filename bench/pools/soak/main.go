// Soak offers a pool ten times the tasks that it can run, with panics, Goexit
// calls and resizes. It fails if a task is lost or repeated, or if memory grows.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/poolvet/poolvet/poolkit"
)

const (
	overload    = 10
	submitters  = 8
	mostWorkers = 64
	queueSize   = 1024
	stages      = 10
	mishapEvery = 5003 // one panic and one Goexit in this many tasks
	memorySlack = 2 << 20
)

func main() {
	tasks := flag.Uint64("tasks", 100_000_000, "how many tasks to offer")
	flag.Parse()
	if err := run(context.Background(), *tasks); err != nil {
		log.Fatal(err)
	}
}

type soak struct {
	pool              *poolkit.Pool
	offered           atomic.Uint64
	accepted, ran     tally
	mishaps, reported atomic.Uint64
}

// A tally of task numbers. Two are equal only for the same tasks, barring a
// collision of 64-bit sums.
type tally struct{ count, sum atomic.Uint64 }

func (t *tally) add(id uint64) {
	t.count.Add(1)
	t.sum.Add(rand.NewPCG(id, 0).Uint64())
}

func run(ctx context.Context, tasks uint64) error {
	s := new(soak)
	var err error
	s.pool, err = poolkit.New(poolkit.Config{
		Name: "soak", CoreWorkers: 4, MaxWorkers: 16, Queue: poolkit.FIFO(queueSize),
		KeepAlive: time.Millisecond, CoreTimeout: true,
		OnPanic: func(*poolkit.PanicError) { s.reported.Add(1) },
	})
	if err != nil {
		return err
	}
	defer s.pool.Shutdown()
	drivers, err := poolkit.New(poolkit.Dedicated("submitters", submitters))
	if err != nil {
		return err
	}
	defer drivers.Shutdown()

	start := time.Now()
	var memory []uint64
	for stage := range uint64(stages) {
		goals := slices.Repeat([]uint64{tasks * (stage + 1) / stages}, submitters)
		if err := poolkit.ForEach(ctx, drivers, goals, s.offerUpTo); err != nil {
			return err
		}
		memory = append(memory, liveMemory())
		fmt.Printf("offered %11d  ran %10d  live memory %5d KiB  goroutines %3d\n",
			s.offered.Load(), s.ran.count.Load(), memory[stage]>>10, runtime.NumGoroutine())
	}
	if err := s.pool.Close(); err != nil {
		return err
	}
	stats := s.pool.Stats()
	fmt.Printf("%v: accepted %d, ran %d, rejected %d, panics and Goexit calls %d\n",
		time.Since(start).Round(time.Second), s.accepted.count.Load(), s.ran.count.Load(), stats.Rejected, stats.Panicked)
	return s.verdict(stats, memory)
}

func (s *soak) offerUpTo(ctx context.Context, goal uint64) error {
	ctx = context.WithoutCancel(ctx) // or the end of the stage would cancel the queued futures
	for s.offered.Load() < goal {
		id := s.offered.Add(1)
		for id > overload*s.accepted.count.Load()+queueSize && s.pool.Stats().Queued > queueSize/2 {
			runtime.Gosched()
		}
		if id%50_000 == 0 {
			core := 1 + rand.IntN(mostWorkers/2)
			if err := s.pool.Resize(core, core+rand.IntN(mostWorkers/2)); err != nil {
				return err
			}
		}
		if err := s.offer(ctx, id); err == nil {
			s.accepted.add(id)
		} else if !errors.Is(err, poolkit.ErrRejected) {
			return err
		}
	}
	return nil
}

func (s *soak) offer(ctx context.Context, id uint64) error {
	switch id % 3 {
	case 0:
		return s.pool.Go(func() { s.work(id) })
	case 1:
		return s.pool.Execute(ctx, func(context.Context) { s.work(id) })
	}
	future, err := poolkit.Submit(ctx, s.pool, func(context.Context) (uint64, error) { s.work(id); return id, nil })
	if err == nil && id%mishapEvery < 2 {
		_, err := future.Get(ctx)
		if _, panicked := errors.AsType[*poolkit.PanicError](err); panicked {
			s.reported.Add(1)
		}
	}
	return err
}

func (s *soak) work(id uint64) {
	s.ran.add(id)
	for start := time.Now(); time.Since(start) < 2*time.Microsecond; {
	}
	switch id % mishapEvery {
	case 0:
		s.mishaps.Add(1)
		panic("soak")
	case 1:
		s.mishaps.Add(1)
		runtime.Goexit()
	}
}

func (s *soak) verdict(stats poolkit.Stats, memory []uint64) error {
	accepted := s.accepted.count.Load()
	switch {
	case s.ran.count.Load() != accepted || s.ran.sum.Load() != s.accepted.sum.Load():
		return errors.New("the tasks that ran are not the tasks that were accepted")
	case stats.Completed != accepted || stats.Rejected != s.offered.Load()-accepted:
		return fmt.Errorf("the pool counted differently: %+v", stats)
	case s.reported.Load() != s.mishaps.Load():
		return fmt.Errorf("%d panics and Goexit calls, but %d reports", s.mishaps.Load(), s.reported.Load())
	case stats.PeakWorkers > mostWorkers:
		return fmt.Errorf("the pool had %d workers", stats.PeakWorkers)
	case slices.Max(memory) > memory[0]+memorySlack:
		return errors.New("memory grew")
	}
	return nil
}

func liveMemory() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc + stats.StackInuse
}
