package calls

import (
	"context"

	"github.com/Jeffail/tunny"
	"github.com/bytedance/gopkg/lang/channel"
	"github.com/bytedance/gopkg/util/gopool"
	wego "github.com/cloudwego/gopkg/concurrency/gopool"
	"github.com/gammazero/workerpool"
	"github.com/remeh/sizedwaitgroup"
)

func Workerpool(jobs <-chan string) {
	pool := workerpool.New(0) // want `unboundedqueue: pool limits its workers`
	defer pool.StopWait()
	for job := range jobs {
		pool.Submit(func() { work(job) })
	}
}

func WorkerpoolOneAtATime(jobs <-chan string) {
	pool := workerpool.New(8)
	defer pool.StopWait()
	for job := range jobs {
		pool.SubmitWait(func() { work(job) })
	}
}

func TunnyZero() *tunny.Pool     { return tunny.NewCallback(0) }  // want `poolconfig: .*waits for good`
func TunnyNegative() *tunny.Pool { return tunny.NewCallback(-1) } // want `poolconfig: .*refuses that`

func TunnySizedLater(n int) *tunny.Pool {
	pool := tunny.NewCallback(0)
	pool.SetSize(n)
	return pool
}

func Tunny(jobs <-chan string) {
	pool := tunny.NewFunc(8, func(job any) any { return check(job.(string)) })
	defer pool.Close()
	for job := range jobs {
		pool.Process(job)
		go pool.Process(job) // want `unboundedgo`
	}
}

func Bytedance(ctx context.Context, task func()) gopool.Pool {
	gopool.Go(task)                                      // want `unboundedpool: gopool.Go uses the library's default pool`
	gopool.CtxGo(ctx, task)                              // want `unboundedpool`
	return gopool.NewPool("mail", 0, gopool.NewConfig()) // want `unboundedqueue`
}

func BytedanceChannels() (bounded, endless channel.Channel) {
	bounded = channel.New(channel.WithSize(8))
	endless = channel.New(channel.WithSize(8), channel.WithNonBlock()) // want `unboundedqueue: endless holds any number`
	return bounded, endless
}

func Cloudwego(task func()) *wego.GoPool {
	wego.Go(task)                                                  // want `unboundedpool`
	return wego.NewGoPool("mail", &wego.Option{MaxIdleWorkers: 8}) // want `unboundedpool: wego.NewGoPool has no limit`
}

func SizedWaitGroup(items []string) {
	limited, endless := sizedwaitgroup.New(8), sizedwaitgroup.New(0)
	for _, item := range items {
		limited.Add()
		go func() {
			defer limited.Done()
			work(item)
		}()
	}
	limited.Wait()
	for _, item := range items {
		endless.Add()
		go func() { // want `fanout: .*endless is made with a size that means no limit`
			defer endless.Done()
			work(item)
		}()
	}
	endless.Wait()
}
