package poolkit_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/poolvet/poolvet/poolkit"
)

func ExampleNew() {
	pool, err := poolkit.New(poolkit.Config{
		Name:        "orders",
		CoreWorkers: 4,
		MaxWorkers:  16,
		Queue:       poolkit.FIFO(1024),
	})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = pool.Close() }()

	if err := pool.Go(func() { fmt.Println("order placed") }); err != nil {
		fmt.Println("try again later:", err)
	}
	// Output: order placed
}

func ExampleSubmit() {
	pool := newPool(poolkit.CPUBound("prices", 100))
	defer func() { _ = pool.Close() }()
	ctx := context.Background()

	price, err := poolkit.Submit(ctx, pool, func(context.Context) (int, error) {
		return 6 * 7, nil
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(price.Get(ctx))
	// Output: 42 <nil>
}

func ExampleDedicated() {
	pool := newPool(poolkit.Dedicated("connections", 2))
	defer func() { _ = pool.Close() }()
	hangUp := make(chan struct{})
	defer close(hangUp)

	for range 3 {
		if err := pool.Go(func() { <-hangUp }); errors.Is(err, poolkit.ErrRejected) {
			fmt.Println(err)
		}
	}
	// Output: poolkit: pool "connections": full, task rejected
}

func ExamplePolicyFunc() {
	overflow := newPool(poolkit.IOBound("overflow", 100))
	defer func() { _ = overflow.Close() }()

	config := poolkit.Dedicated("mail", 1)
	config.OnFull = poolkit.PolicyFunc(func(_ context.Context, task poolkit.Task, stats poolkit.Stats) error {
		fmt.Println(stats.Name, "is full")
		return task.MoveTo(overflow)
	})
	pool := newPool(config)
	defer func() { _ = pool.Close() }()

	sent := make(chan string)
	for range 2 {
		if err := pool.Go(func() { sent <- "sent" }); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(<-sent, <-sent)
	// Output:
	// mail is full
	// sent sent
}

func ExampleWorkerFactory() {
	type bufferKey struct{}
	config := poolkit.CPUBound("render", 100)
	config.Factory = poolkit.WorkerFactory{
		Group: "east",
		Wrap: func(ctx context.Context, work func(context.Context)) {
			work(context.WithValue(ctx, bufferKey{}, make([]byte, 4096)))
		},
	}
	config.AfterTask = func(_ context.Context, task poolkit.TaskInfo) { fmt.Println("on", task.Worker) }
	pool := newPool(config)
	defer func() { _ = pool.Close() }()

	err := pool.Execute(context.Background(), func(ctx context.Context) {
		fmt.Println(len(ctx.Value(bufferKey{}).([]byte)), "bytes")
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// 4096 bytes
	// on render-east-1
}

func ExamplePool_ShutdownNow() {
	pool := newPool(poolkit.IOBound("exports", 100))
	if err := pool.Go(func() { fmt.Println("exported") }); err != nil {
		log.Fatal(err)
	}

	pool.Shutdown()
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	if pool.AwaitTermination(ctx) != nil {
		fmt.Println(len(pool.ShutdownNow()), "tasks never ran")
	}
	fmt.Println(pool.State())
	// Output:
	// exported
	// terminated
}

func ExampleStart() {
	watcher := poolkit.Start(context.Background(), "config-watcher", func(ctx context.Context) error {
		<-ctx.Done()
		return nil
	})
	watcher.Stop()
	fmt.Println(watcher.Wait())
	// Output: <nil>
}

func ExampleMap() {
	pool := newPool(poolkit.CPUBound("words", 16))
	defer func() { _ = pool.Close() }()

	words := []string{"go", "vet", "pool"}
	upper, err := poolkit.Map(context.Background(), pool, words, func(_ context.Context, word string) (string, error) {
		return strings.ToUpper(word), nil
	})
	fmt.Println(upper, err)
	// Output: [GO VET POOL] <nil>
}

func ExampleForEach_nested() {
	pool := newPool(poolkit.Config{Name: "walk", CoreWorkers: 1, Queue: poolkit.FIFO(1)})
	defer func() { _ = pool.Close() }()

	children := map[string][]string{"/": {"/a", "/b"}, "/a": {"/a/x"}}
	var walk func(context.Context, string) error
	walk = func(ctx context.Context, dir string) error {
		fmt.Println(dir)
		return poolkit.ForEach(ctx, pool, children[dir], walk) // this task's own ctx
	}
	if err := walk(context.Background(), "/"); err != nil {
		log.Fatal(err)
	}
	// Output:
	// /
	// /a
	// /a/x
	// /b
}

func ExampleGroup() {
	pool := newPool(poolkit.IOBound("pages", 100))
	defer func() { _ = pool.Close() }()

	var user, cart string
	group := poolkit.NewGroup(context.Background(), pool)
	group.Go(func(context.Context) error { user = "guest"; return nil })
	group.Go(func(context.Context) error { cart = "3 items"; return nil })
	if err := group.Wait(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(user, cart)
	// Output: guest 3 items
}

func ExampleScheduler() {
	pool := newPool(poolkit.IOBound("jobs", 100))
	defer func() { _ = pool.Close() }()
	scheduler, err := poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Name: "cleanup", Capacity: 10})
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = scheduler.Close() }()

	ctx, stop := context.WithCancel(context.Background())
	series, err := scheduler.AtFixedRate(ctx, 0, time.Hour, func(context.Context) error {
		fmt.Println("swept")
		stop()
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	<-series.Done()
	fmt.Println(series.Stats().Runs, "run")
	// Output:
	// swept
	// 1 run
}

func newPool(config poolkit.Config) *poolkit.Pool {
	pool, err := poolkit.New(config)
	if err != nil {
		log.Fatal(err)
	}
	return pool
}
