// Package heavy has the fixtures of libraries that take long to compile.
package heavy

import (
	"context"
	"time"

	grpoolv1 "github.com/gogf/gf/os/grpool"
	"github.com/gogf/gf/v2/container/gqueue"
	"github.com/gogf/gf/v2/frame/g"
	"github.com/gogf/gf/v2/os/grpool"
	"github.com/gogf/gf/v2/util/gutil"
	"github.com/grafana/dskit/concurrency"
	"github.com/zeromicro/go-zero/core/fx"
	"github.com/zeromicro/go-zero/core/mr"
	"github.com/zeromicro/go-zero/core/threading"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
)

func work(string) {}

func GoFrame(ctx context.Context, task func(context.Context), limits []int) {
	grpool.Add(ctx, task)    // want `unboundedpool: grpool.Add uses the library's default pool`
	grpool.New()             // want `unboundedpool`
	grpool.New(0)            // want `unboundedpool`
	grpool.New(8)            // want `unboundedqueue`
	g.Go(ctx, task, nil)     // want `rawgo`
	gutil.Go(ctx, task, nil) // want `rawgo`
	gqueue.New()             // want `unboundedqueue`
	gqueue.NewTQueue[int](0) // want `unboundedqueue`
	gqueue.New(64)
	gqueue.New(limits...)
}

func GoFrameOptions(option grpool.PoolOption, options []grpool.PoolOption) {
	grpool.NewWithOption()                             // want `unboundedpool`
	grpool.NewWithOption(grpool.PoolOption{})          // want `unboundedpool`
	grpool.NewWithOption(grpool.PoolOption{Limit: -1}) // want `unboundedpool`
	grpool.NewWithOption(grpool.PoolOption{Limit: 8})  // want `unboundedqueue`
	grpool.NewWithOption(option)                       // want `unboundedqueue`
	grpool.NewWithOption(options...)                   // want `unboundedqueue`
	capped := grpool.New()                             // want `unboundedqueue`
	capped.SetCap(8)
}

func Threading(items []string, jobs <-chan string) {
	group := threading.NewRoutineGroup()
	for _, item := range items {
		group.RunSafe(func() { work(item) }) // want `fanout`
	}
	group.Wait()
	runner := threading.NewTaskRunner(8)
	for job := range jobs {
		threading.GoSafe(func() { work(job) }) // want `unboundedgo`
		threading.RunSafe(func() { work(job) })
		runner.Schedule(func() { work(job) })
		runner.ScheduleImmediately(func() { work(job) }) // want `lostreject`
	}
	runner.Wait()
	threading.NewTaskRunner(0) // want `poolconfig: .*waits for good`
	threading.NewWorkerGroup(func() { work("shard") }, 8).Start()
}

func NestedRunner(shelves [][]string) {
	runner := threading.NewTaskRunner(8)
	for _, books := range shelves {
		runner.Schedule(func() {
			runner.Schedule(func() { work(books[0]) }) // want `pooldeadlock`
		})
	}
	runner.Wait()
}

func MapReduce(items []string, steps []func(), generate mr.GenerateFunc[string]) {
	mr.ForEach(generate, work)
	mr.ForEach(generate, work, mr.WithWorkers(0))
	mr.ForEach(generate, work, mr.WithWorkers(len(items))) // want `unboundedpool: .*grows with items`
	mr.FinishVoid(steps...)                                // want `fanout: one goroutine per element of steps`
	mr.FinishVoid(steps[0], steps[1])                      // want `rawgo`
}

func Streams(s fx.Stream, visit fx.ParallelFunc, steps []func()) error {
	s.Parallel(visit)
	s.Parallel(visit, fx.WithWorkers(8))
	s.Parallel(visit, fx.UnlimitedWorkers(), fx.WithWorkers(8))       // want `unboundedpool`
	fx.Parallel(steps...)                                             // want `fanout`
	return fx.DoWithTimeout(func() error { return nil }, time.Second) // want `rawgo`
}

func Dskit(ctx context.Context, users []string, job func(context.Context, int) error, visit func(context.Context, string) error) {
	concurrency.ForEachJob(ctx, len(users), 8, job)
	concurrency.ForEachJob(ctx, 3, 0, job)
	concurrency.ForEachJob(ctx, len(users), 0, job)          // want `unboundedpool`
	concurrency.ForEachJob(ctx, len(users), len(users), job) // want `unboundedpool: .*grows with users`
	concurrency.ForEachUser(ctx, users, 0, visit)            // want `poolconfig: .*no work done`
	concurrency.NewLimitedConcurrencySingleFlight(0)         // want `poolconfig`
	reused := concurrency.NewReusableGoroutinesPool(8)       // want `unboundedpool`
	defer reused.Close()
	for _, user := range users {
		reused.Go(func() { work(user) })
	}
}

func Workqueues(ctx context.Context, pieces int, piece func(int)) {
	limiter := workqueue.DefaultTypedControllerRateLimiter[string]()
	workqueue.NewTyped[string]()                                       // want `unnamedworker: .*reports no metrics`
	workqueue.NewTypedRateLimitingQueue(limiter)                       // want `unnamedworker`
	workqueue.NewTypedWithConfig(workqueue.TypedQueueConfig[string]{}) // want `unnamedworker`
	workqueue.NewTypedRateLimitingQueueWithConfig(limiter, workqueue.TypedRateLimitingQueueConfig[string]{Name: "pods"})
	workqueue.NewNamed("pods")
	workqueue.ParallelizeUntil(ctx, 16, pieces, piece)
	workqueue.ParallelizeUntil(ctx, pieces, pieces, piece) // want `unboundedpool`
	workqueue.ParallelizeUntil(ctx, 0, pieces, piece)      // want `poolconfig`
}

func Waits(ctx context.Context, items []string) {
	var group wait.Group
	for _, item := range items {
		group.Start(func() { work(item) }) // want `fanout`
	}
	group.Wait()
	go wait.Until(func() { work("sync") }, time.Second, ctx.Done()) // want `rawgo`
	wait.UntilWithContext(ctx, func(context.Context) {
		go work("tick") // want `unboundedgo: one goroutine per tick`
	}, time.Second)
}

func GoFrameV1(task func()) {
	grpoolv1.Add(task) // want `unboundedpool: grpoolv1.Add uses the library's default pool`
	grpoolv1.New()     // want `unboundedpool`
	grpoolv1.New(8)    // want `unboundedqueue`
}
