package poolkit

import "runtime"

// CPUBound returns a Config for tasks that compute: GOMAXPROCS + 1 workers in
// front of a FIFO queue of the given capacity.
func CPUBound(name string, queue int) Config {
	return Config{Name: name, CoreWorkers: runtime.GOMAXPROCS(0) + 1, Queue: FIFO(queue)}
}

// IOBound returns a Config for tasks that also wait: twice GOMAXPROCS workers
// in front of a FIFO queue of the given capacity. Raise CoreWorkers for tasks
// that spend nearly all their time waiting.
func IOBound(name string, queue int) Config {
	return Config{Name: name, CoreWorkers: 2 * runtime.GOMAXPROCS(0), Queue: FIFO(queue)}
}

// Dedicated returns a Config for connections and other long-lived work: a task
// starts at once on one of at most max workers or is refused, and idle workers
// exit after a minute.
func Dedicated(name string, max int) Config {
	return Config{Name: name, MaxWorkers: max, Queue: Handoff()}
}
