package poolkit

import (
	"context"
	"log/slog"
	"time"
)

// Config describes a pool. Name, Queue and a worker count are required.
type Config struct {
	// Name identifies the pool in profiles, errors, logs and metrics.
	Name string

	// CoreWorkers is how many workers the pool starts, one for each task,
	// before it queues anything.
	CoreWorkers int

	// MaxWorkers is how far the pool grows once its queue is full: at most
	// 100,000. Zero means CoreWorkers.
	MaxWorkers int

	// KeepAlive is how long a worker above the core stays idle before it
	// exits. Zero means one minute.
	KeepAlive time.Duration

	// CoreTimeout lets idle core workers exit after KeepAlive too.
	CoreTimeout bool

	// Queue holds the tasks that wait for a worker: [FIFO], [PriorityQueue] or
	// [Handoff].
	Queue Queue

	// OnFull decides what happens to a task that finds the queue full and
	// MaxWorkers busy. The default is [Abort].
	OnFull Policy

	// Factory names, labels and wraps the workers.
	Factory WorkerFactory

	// BeforeTask and AfterTask run around each task, on its goroutine and with
	// its context. The task runs even if BeforeTask panics.
	BeforeTask, AfterTask func(context.Context, TaskInfo)

	// OnTerminated runs once, in the state [Tidying].
	OnTerminated func()

	// OnPanic receives each panic that no future or batch reports. By default
	// they are logged.
	OnPanic func(*PanicError)

	// CrashOnPanic makes every panic in a task or hook end the process, as it
	// would in a plain goroutine.
	CrashOnPanic bool

	// MeasureTimes records how long tasks wait and run, in [Stats] and
	// [TaskInfo]. Without it, running a task reads no clock.
	MeasureTimes bool

	// Logger receives the pool's log lines. Nil means [slog.Default].
	Logger *slog.Logger
}

// A WorkerFactory customises workers. With the zero value the workers of the
// pool "orders" are named "orders-1", "orders-2" and so on.
type WorkerFactory struct {
	// Group joins each worker's name, as in "orders-east-1", and is the pprof
	// label "group".
	Group string

	// Labels are further pprof labels for every worker.
	Labels map[string]string

	// Wrap surrounds a worker's life, to hold a connection or lock an OS
	// thread. It must call work once, on the same goroutine; work returns when
	// the worker exits. Values added to the context reach the worker's tasks.
	//
	// If Wrap panics or returns without calling work, that is reported, one
	// task runs without it, and Wrap is tried again.
	Wrap func(ctx context.Context, work func(context.Context))
}

// TaskInfo describes a task to the BeforeTask and AfterTask hooks.
type TaskInfo struct {
	Pool   string
	Worker string        // "caller" for a task that runs on its submitter
	Waited time.Duration // from submit to start; needs MeasureTimes
	Ran    time.Duration // needs MeasureTimes; zero in BeforeTask
	Err    error         // the task's error or *PanicError; nil in BeforeTask
}
