package limiters

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

// A lender takes a token for each of its own goroutines, which limits nobody else's.
type lender struct {
	slots   chan struct{}
	weights *semaphore.Weighted
	active  atomic.Int32
	wg      sync.WaitGroup
}

func (l *lender) byChannel(task func()) {
	l.slots <- struct{}{}
	go func() {
		defer func() { <-l.slots }()
		task()
	}()
}

func (l *lender) bySemaphore(ctx context.Context, task func()) error {
	if err := l.weights.Acquire(ctx, 1); err != nil {
		return err
	}
	l.wg.Go(func() {
		defer l.weights.Release(1)
		task()
	})
	return nil
}

func (l *lender) byCount(task func()) bool {
	if l.active.Load() >= 100 {
		return false
	}
	l.active.Add(1)
	go l.counted(task)
	return true
}

func (l *lender) counted(task func()) {
	defer l.active.Add(-1)
	task()
}

func (l *lender) AfterChannel(in <-chan string, work Work) {
	for message := range in {
		l.byChannel(func() { work(message) })
		go work(message) // want `unboundedgo`
	}
}

func (l *lender) AfterSemaphore(ctx context.Context, in <-chan string, work Work) {
	for message := range in {
		if l.bySemaphore(ctx, func() { work(message) }) != nil {
			return
		}
		go work(message) // want `unboundedgo`
	}
}

func (l *lender) AfterCount(in <-chan string, work Work) {
	for message := range in {
		if l.byCount(func() { work(message) }) {
			go work(message) // want `unboundedgo`
		}
	}
}

func (l *lender) holdUntilDone(ctx context.Context) {
	l.slots <- struct{}{}
	go func() {
		<-ctx.Done()
		<-l.slots
	}()
}

func (l *lender) TokenIsOnlyMinded(ctx context.Context, in <-chan string, work Work) {
	for message := range in {
		ctx, cancel := context.WithCancel(ctx)
		l.holdUntilDone(ctx)
		go func() {
			defer cancel()
			work(message)
		}()
	}
}
