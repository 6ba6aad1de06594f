// Package names holds constructors that get a name.
package names

import "github.com/poolvet/poolvet/poolkit"

var Shared, _ = poolkit.New(poolkit.CPUBound("", 16))

func OneLine() (*poolkit.Pool, error) {
	return poolkit.New(poolkit.Config{CoreWorkers: 4, Queue: poolkit.FIFO(8)})
}

func Lines() (*poolkit.Pool, error) {
	orders, err := poolkit.New(poolkit.Config{ // beside the brace
		// Above the field.
		CoreWorkers: 4,
		Queue:       poolkit.FIFO(8),
	})
	return orders, err
}

func Blank() (*poolkit.Pool, error) {
	config := poolkit.Config{Name: " ", CoreWorkers: 4, Queue: poolkit.FIFO(8)}
	return poolkit.New(config)
}

func Scheduler(pool *poolkit.Pool) (*poolkit.Scheduler, error) {
	return poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Capacity: 8})
}
