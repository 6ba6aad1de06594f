// Refusals is one table of cases for both the linter and poolkit. It prints the
// line of each case that poolkit refuses, and a test compares those with the findings.
package main

import (
	"fmt"
	"runtime"
	"time"

	"github.com/poolvet/poolvet/poolkit"
)

func main() {
	pools()
	workers()
	schedulers()
}

// try prints the position of its call if that was given an error.
func try[T any](_ T, err error) {
	if _, _, line, _ := runtime.Caller(1); err != nil {
		fmt.Println(line, err)
	}
}

func onPanic(*poolkit.PanicError) {}

func pools() {
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.FIFO(1)}))
	try(poolkit.New(poolkit.Config{CoreWorkers: 1, Queue: poolkit.FIFO(1)}))            // want `unnamedworker`
	try(poolkit.New(poolkit.Config{Name: " ", CoreWorkers: 1, Queue: poolkit.FIFO(1)})) // want `unnamedworker`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1}))                         // want `poolconfig: .*Queue is not set`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Queue{}})) // want `poolconfig: .*Queue is not set`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.FIFO(0)})) // want `poolconfig: .*capacity is 0`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.FIFO(1_000_000)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.FIFO(1_000_001)}))  // want `poolconfig: .*capacity is 1000001`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.PriorityQueue(0)})) // want `poolconfig: .*capacity is 0`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.PriorityQueue(1_000_000)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.PriorityQueue(1_000_001)})) // want `poolconfig: .*capacity is 1000001`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.FIFO(-1)}))                 // want `poolconfig: .*capacity is -1`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.FIFO(1), OnFull: poolkit.DiscardOldest}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), OnFull: poolkit.DiscardOldest})) // want `poolconfig: .*nothing for DiscardOldest`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), OnFull: poolkit.Discard}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), OnFull: poolkit.Block}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), OnFull: nil}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), OnFull: poolkit.Block + 1}))       // want `poolconfig: .*not a policy`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), OnFull: poolkit.PolicyFunc(nil)})) // want `poolconfig: .*not a policy`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), KeepAlive: time.Second}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), KeepAlive: -time.Second})) // want `poolconfig: .*KeepAlive is negative`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), CrashOnPanic: true, OnPanic: nil}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), CrashOnPanic: false, OnPanic: onPanic}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), CrashOnPanic: true, OnPanic: onPanic})) // want `poolconfig: .*CrashOnPanic`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), Factory: poolkit.WorkerFactory{Labels: map[string]string{"team": "b"}}}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), Factory: poolkit.WorkerFactory{Labels: map[string]string{"pool": "b"}}}))   // want `poolconfig: .*label "pool"`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, Queue: poolkit.Handoff(), Factory: poolkit.WorkerFactory{Labels: map[string]string{"worker": "b"}}})) // want `poolconfig: .*label "worker"`
	try(poolkit.New(poolkit.CPUBound("a", 1)))
	try(poolkit.New(poolkit.CPUBound("", 1)))         // want `unnamedworker`
	try(poolkit.New(poolkit.CPUBound("a", 0)))        // want `poolconfig: .*capacity is 0`
	try(poolkit.New(poolkit.IOBound("a", 1_000_001))) // want `poolconfig: .*capacity`
	try(poolkit.New(poolkit.Dedicated("a", 100_000)))
	try(poolkit.New(poolkit.Dedicated("", 1)))        // want `unnamedworker`
	try(poolkit.New(poolkit.Dedicated("a", 0)))       // want `poolconfig: .*both 0`
	try(poolkit.New(poolkit.Dedicated("a", 100_001))) // want `poolconfig: .*MaxWorkers is 100001`
}

func workers() {
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 0, MaxWorkers: 0, Queue: poolkit.FIFO(1)}))  // want `poolconfig: .*both 0`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: -1, MaxWorkers: 1, Queue: poolkit.FIFO(1)})) // want `poolconfig: .*CoreWorkers is -1`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, MaxWorkers: -1, Queue: poolkit.FIFO(1)})) // want `poolconfig: .*MaxWorkers is -1`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 2, MaxWorkers: 1, Queue: poolkit.FIFO(1)}))  // want `poolconfig: .*below CoreWorkers`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 2, MaxWorkers: 2, Queue: poolkit.FIFO(1)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 2, MaxWorkers: 0, Queue: poolkit.FIFO(1)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 0, MaxWorkers: 1, Queue: poolkit.FIFO(1)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 100_000, MaxWorkers: 0, Queue: poolkit.FIFO(1)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 100_001, MaxWorkers: 0, Queue: poolkit.FIFO(1)})) // want `poolconfig: .*CoreWorkers is 100001`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, MaxWorkers: 100_000, Queue: poolkit.FIFO(1)}))
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 1, MaxWorkers: 100_001, Queue: poolkit.FIFO(1)})) // want `poolconfig: .*MaxWorkers is 100001`
	try(poolkit.New(poolkit.Config{Name: "a", CoreWorkers: 0, MaxWorkers: 2, Queue: poolkit.FIFO(1)}))       // want `poolconfig: .*with no CoreWorkers`
	try(poolkit.New(poolkit.Config{Name: "a", MaxWorkers: 2, Queue: poolkit.PriorityQueue(1)}))              // want `poolconfig: .*with no CoreWorkers`
	try(poolkit.New(poolkit.Config{Name: "a", MaxWorkers: 2, Queue: poolkit.Handoff()}))

	queued, _ := poolkit.New(poolkit.CPUBound("a", 1))
	defer queued.Close()
	direct, _ := poolkit.New(poolkit.Dedicated("a", 1))
	defer direct.Close()
	try(0, queued.Resize(0, 0)) // want `poolconfig: .*both 0`
	try(0, queued.Resize(2, 1)) // want `poolconfig: .*below CoreWorkers`
	try(0, queued.Resize(2, 0))
	try(0, queued.Resize(1, 100_001)) // want `poolconfig: .*MaxWorkers is 100001`
	try(0, queued.Resize(0, 2))       // want `poolconfig: .*with no CoreWorkers`
	try(0, direct.Resize(0, 2))
}

func schedulers() {
	pool, _ := poolkit.New(poolkit.CPUBound("a", 1))
	defer pool.Close()
	try(poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Name: "a", Capacity: 1}))
	try(poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Capacity: 1})) // want `unnamedworker`
	try(poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Name: "a"}))   // want `poolconfig: .*Capacity is 0`
	try(poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Name: "a", Capacity: 1_000_000}))
	try(poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Name: "a", Capacity: 1_000_001})) // want `poolconfig: .*Capacity is 1000001`
}
