package poolkit

import (
	"errors"
	"fmt"
	"strings"
)

const (
	workerLimit   = 100_000
	capacityLimit = 1_000_000
)

// validate returns the first reason why New refuses c.
func (c *Config) validate() error {
	policyFunc, isFunc := c.OnFull.(PolicyFunc)
	standard, _ := c.OnFull.(StandardPolicy)
	switch {
	case strings.TrimSpace(c.Name) == "":
		return errors.New(`Config.Name is required: name the pool after its work, such as "orders"`)
	case c.Queue.kind == noQueue:
		return errors.New("Config.Queue is required: write poolkit.FIFO(n), poolkit.PriorityQueue(n) or poolkit.Handoff()")
	case c.Queue.kind != handoffQueue && (c.Queue.capacity < 1 || c.Queue.capacity > capacityLimit):
		return fmt.Errorf("Config.Queue has capacity %d: write 1 to %d, or poolkit.Handoff() for no queue", c.Queue.capacity, capacityLimit)
	case c.Queue.kind == handoffQueue && standard == DiscardOldest:
		return errors.New("Config.OnFull is DiscardOldest, but a Handoff queue holds nothing to discard: write poolkit.Discard, or use poolkit.FIFO(n)")
	case isFunc && policyFunc == nil, standard > Block:
		return errors.New("Config.OnFull is not a policy: write poolkit.Abort, CallerRuns, Discard, DiscardOldest, Block or a non-nil PolicyFunc")
	case c.KeepAlive < 0:
		return fmt.Errorf("Config.KeepAlive is %v: write a positive duration, or 0 for one minute", c.KeepAlive)
	case c.CrashOnPanic && c.OnPanic != nil:
		return errors.New("Config.CrashOnPanic ends the process, so OnPanic would never see a panic: set only one of them")
	}
	for _, key := range []string{poolLabel, workerLabel} {
		if _, taken := c.Factory.Labels[key]; taken {
			return fmt.Errorf("Config.Factory.Labels has the key %q, which the pool sets itself: choose another key", key)
		}
	}
	return validateSize(c.CoreWorkers, c.MaxWorkers, c.Queue)
}

// validateSize checks worker counts for New and Resize. A max of 0 means core.
func validateSize(core, max int, queue Queue) error {
	switch {
	case core < 0 || core > workerLimit:
		return fmt.Errorf("CoreWorkers is %d: write 0 to %d", core, workerLimit)
	case max < 0 || max > workerLimit:
		return fmt.Errorf("MaxWorkers is %d: write 1 to %d, or 0 for the same as CoreWorkers", max, workerLimit)
	case core == 0 && max == 0:
		return errors.New("CoreWorkers and MaxWorkers are both 0, so no task would run: write a positive number of workers")
	case max != 0 && max < core:
		return fmt.Errorf("MaxWorkers is %d, below CoreWorkers: write at least %d, or 0 for the same as CoreWorkers", max, core)
	case core == 0 && max > 1 && queue.kind != handoffQueue:
		return fmt.Errorf("CoreWorkers is 0, so tasks would run one at a time until the queue is full: write CoreWorkers: %d and CoreTimeout: true", max)
	}
	return nil
}

// validate returns the first reason why NewScheduler refuses c.
func (c *SchedulerConfig) validate() error {
	switch {
	case strings.TrimSpace(c.Name) == "":
		return errors.New(`SchedulerConfig.Name is required: name the scheduler after its work, such as "cleanup"`)
	case c.Capacity < 1 || c.Capacity > capacityLimit:
		return fmt.Errorf("SchedulerConfig.Capacity is %d: write 1 to %d", c.Capacity, capacityLimit)
	}
	return nil
}
