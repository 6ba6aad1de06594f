// Package poolkit is a bounded executor: Go's counterpart of Java's
// ThreadPoolExecutor, in which an unbounded or unnamed pool cannot be written.
//
// A [Pool] admits a task in this order: below CoreWorkers it starts a worker;
// else it queues the task; if the queue is full and the pool is below
// MaxWorkers it starts a worker; else it applies the OnFull [Policy].
//
// [Pool.Go], [Pool.Execute] and [Submit] run single tasks. [ForEach], [Map],
// [InvokeAll], [InvokeAny] and [Group] run batches, a [Scheduler] runs delayed
// and periodic tasks, and [Start] runs one long-lived goroutine.
//
// # Guarantees
//
//  1. An accepted task runs once, is returned by [Pool.ShutdownNow], or ends
//     unrun with a cause, and [Stats] counts which. No future, batch or series
//     is left waiting.
//  2. Workers never exceed MaxWorkers, nor the queue its capacity. After a
//     shrink the excess workers leave as their tasks end.
//  3. No task waits while a worker stays asleep, and OnFull applies only if
//     the pool was really full. A worker is free before its future completes.
//  4. A task's context carries the submitter's values and ends with
//     ShutdownNow. For futures and batches it also has the submitter's deadline
//     and cancellation, and ends when the task returns.
//  5. A panic or [runtime.Goexit] in a task or hook costs no worker. It reaches
//     the future or batch, else OnPanic, else the log.
//  6. Every worker carries the pprof labels "pool" and "worker", and has them
//     again after a task that set its own.
//  7. Importing the package starts nothing. An idle pool uses no CPU, and a
//     terminated one holds no goroutine, timer or task.
package poolkit
