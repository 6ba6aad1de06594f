package limiters

import (
	"context"
	"log"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

func Inside(in <-chan string, slots chan struct{}, work Work) {
	for message := range in {
		go func() { // want `unboundedgo: .*: slots is taken inside the goroutine, so it limits the work but not the goroutines; take it before the go statement`
			slots <- struct{}{}
			work(message)
			<-slots
		}()
	}
}

func Early(in <-chan string, slots chan struct{}, fetch, store Work) {
	for message := range in {
		slots <- struct{}{}
		go func() { // want `unboundedgo: .*: slots is given back while the goroutine still has work to do`
			fetch(message)
			<-slots
			store(message)
		}()
	}
}

func ByStarter(in <-chan string, slots chan struct{}, work Work) {
	for message := range in {
		slots <- struct{}{}
		go work(message) // want `unboundedgo: .*: slots is given back by the code that starts the goroutine`
		<-slots
	}
}

func OnOnePath(in <-chan string, slots chan struct{}, work Work) {
	for message := range in {
		if message != "urgent" {
			slots <- struct{}{}
		}
		go func() { // want `unboundedgo: .*: slots is not taken on every path`
			defer func() { <-slots }()
			work(message)
		}()
	}
}

func Ignored(in <-chan string, sem *semaphore.Weighted, work Work) {
	for message := range in {
		if !sem.TryAcquire(1) {
			log.Print("busy")
		}
		go func() { // want `unboundedgo: .*: the goroutine starts even when sem refuses`
			defer sem.Release(1)
			work(message)
		}()
	}
}

func Weightless(ctx context.Context, in <-chan string, sem *semaphore.Weighted, work Work) {
	for message := range in {
		if sem.Acquire(ctx, 0) != nil {
			return
		}
		go func() { // want `unboundedgo`
			defer sem.Release(0)
			work(message)
		}()
	}
}

func SizedByInput(items []string, work Work) {
	slots := make(chan struct{}, len(items))
	for _, item := range items {
		slots <- struct{}{}
		go func() { // want `fanout: .*: slots is as large as the input`
			defer func() { <-slots }()
			work(item)
		}()
	}
}

func Anew(batches <-chan []string, work Work) {
	for batch := range batches {
		limited(batch, work) // want `unboundedgo: .*: slots is made anew each time`
	}
}

func limited(items []string, work Work) {
	slots := make(chan struct{}, 4)
	for _, item := range items {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work(item)
		}()
	}
}

func OnlyLogs(in <-chan string, work Work) {
	var active atomic.Int32
	for message := range in {
		if active.Add(1) > 100 {
			log.Print("slow")
		}
		go func() { // want `unboundedgo: .*: active is counted and compared, but the goroutine starts either way`
			defer active.Add(-1)
			work(message)
		}()
	}
}

func NextItemIsNoToken(todo chan string, children func(string) []string) {
	for dir := range todo {
		found := children(dir)
		go func() { // want `unboundedgo: .*: each waits to send on todo`
			for _, child := range found {
				todo <- child
			}
		}()
	}
}

func Huge(in <-chan string, work Work) {
	slots := make(chan struct{}, 1<<20) // want `unboundedpool: slots allows 1 << 20 goroutines`
	for message := range in {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work(message)
		}()
	}
}
