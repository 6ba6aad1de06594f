package lostdone

import (
	"context"
	"log"
	"sync"
)

func work(int) error { return nil }

func earlyReturn(items []int) {
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Add(1)
		go func() {
			if err := work(item); err != nil {
				return // want `lostdone: this return skips wg.Done, so wg.Wait never returns; defer wg.Done\(\) at the top of the task`
			}
			wg.Done()
		}()
	}
	wg.Wait()
}

func lateDefer(wg *sync.WaitGroup) {
	wg.Add(1)
	go func() {
		if work(0) != nil {
			return // want `this return skips wg.Done`
		}
		defer func() { wg.Done() }()
		_ = work(1)
	}()
}

func onlyOnSuccess(items []int) {
	var wg sync.WaitGroup
	wg.Add(len(items))
	for _, item := range items {
		go func() {
			if work(item) == nil {
				wg.Done()
			}
		}() // want `the end of the function skips wg.Done`
	}
	wg.Wait()
}

type server struct {
	wg   sync.WaitGroup
	jobs chan int
}

func (s *server) start(ctx context.Context) {
	s.wg.Add(1)
	go s.loop(ctx)
}

func (s *server) loop(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			s.wg.Done()
			return
		case job, ok := <-s.jobs:
			if !ok {
				return // want `this return skips s.wg.Done`
			}
			_ = work(job)
		}
	}
}

func check(item int, group *sync.WaitGroup) {
	if work(item) != nil {
		return // want `this return skips group.Done`
	}
	group.Done()
}

func wrapped(items []int) {
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Add(1)
		go func() { check(item, &wg) }()
	}
	wg.Wait()
}

func eachJob(jobs chan int, pending *sync.WaitGroup) {
	go func() {
		for job := range jobs {
			if work(job) != nil {
				continue // want `this continue skips pending.Done.*call it on this path too`
			}
			pending.Done()
		}
	}()
}

func recovered() {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		defer func() { log.Print(recover()) }()
		_ = work(0)
		wg.Done() // want `wg.Done is not deferred, and a panic in this task is recovered`
	}()
	wg.Wait()
}

// Another package starts it.
func Scan(item int, wg *sync.WaitGroup) {
	if work(item) != nil {
		return // want `this return skips wg.Done`
	}
	wg.Done()
}

func unknownLauncher(spawn func(func())) {
	var wg sync.WaitGroup
	wg.Add(1)
	spawn(func() {
		if work(0) != nil {
			return // want `this return skips wg.Done`
		}
		wg.Done()
	})
	wg.Wait()
}

func paysOnlyOnFailure(files [3]string, load func(string) error) {
	var wg sync.WaitGroup
	for _, file := range files {
		wg.Add(1)
		go func() {
			if err := load(file); err != nil {
				wg.Done()
				panic(err)
			}
		}() // want `skips wg.Done`
	}
	wg.Wait()
}
