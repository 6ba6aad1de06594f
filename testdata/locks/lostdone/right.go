package lostdone

import (
	"context"
	"log"
	"os"
	"sync"
)

func everyPath() {
	var wg sync.WaitGroup
	wg.Add(4)
	go func() {
		defer wg.Done()
		if work(0) != nil {
			return
		}
	}()
	go func() {
		if work(0) != nil {
			wg.Done()
			return
		}
		wg.Done()
	}()
	go func() {
		switch work(0) {
		case os.ErrClosed:
			panic("closed")
		case os.ErrExist:
			log.Fatal("exists")
		case os.ErrInvalid:
			os.Exit(1)
		default:
			wg.Done()
		}
	}()
	go func() {
		wg.Done()
		defer func() { _ = recover() }()
		if work(0) != nil {
			return
		}
	}()
	wg.Wait()
}

func handedOn(later func(func())) {
	var wg sync.WaitGroup
	finish := func() { wg.Done() }
	wg.Add(1)
	go func() {
		switch work(0) {
		case os.ErrClosed:
			later(wg.Done)
		case os.ErrExist:
			go func() { defer wg.Done() }()
		case os.ErrInvalid:
			finish()
		case os.ErrNotExist:
			wg.Add(-1)
		default:
			wg.Done()
		}
	}()
	wg.Wait()
}

type client struct{ wg sync.WaitGroup }

func (c *client) start() {
	c.wg.Add(1)
	go c.connect()
}

func (c *client) connect() {
	if work(0) != nil {
		go c.connect()
		return
	}
	c.wg.Done()
}

func optional(wg *sync.WaitGroup) {
	go func() {
		if wg != nil {
			defer wg.Done()
		}
		_ = work(0)
	}()
}

func countedSometimes(items []int) {
	var wg sync.WaitGroup
	for _, item := range items {
		if item > 0 {
			wg.Add(1)
		}
		go func() {
			if item <= 0 {
				return
			}
			wg.Done()
		}()
	}
	wg.Wait()
}

func firstAnswer(items []int) {
	var found sync.WaitGroup
	found.Add(1)
	for _, item := range items {
		go func() {
			if item == 7 {
				found.Done()
			}
		}()
	}
	found.Wait()
}

func worker(ctx context.Context, jobs chan int, pending *sync.WaitGroup) {
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case job := <-jobs:
				if work(job) != nil {
					jobs <- job
					continue
				}
				pending.Done()
			}
		}
	}()
}

func countsItself(wg *sync.WaitGroup) {
	go func() {
		if work(0) != nil {
			return
		}
		wg.Add(1)
		defer wg.Done()
	}()
}

type request struct{ answered *sync.WaitGroup }

func answers(requests chan request) {
	go func() {
		r, ok := <-requests
		if !ok {
			return
		}
		r.answered.Done()
	}()
}

func (c *client) resize() {
	c.wg.Add(1)
	go c.serve()
}

func (c *client) serve() {
	if c == nil {
		return
	}
	defer c.wg.Done()
	_ = work(0)
}

func untilFinal(subscribe func(func(final bool))) {
	var wg sync.WaitGroup
	wg.Add(1)
	subscribe(func(final bool) {
		if final {
			wg.Done()
		}
	})
	wg.Wait()
}

// Work that starts after the shutdown is neither counted nor counted off.
type drainer struct {
	active sync.WaitGroup
	phase  func() string
}

func (d *drainer) enter() {
	if d.phase() != "shut" {
		d.active.Add(1)
	}
}

func (d *drainer) leave() {
	if d.phase() != "shut" {
		d.active.Done()
	}
}

func (d *drainer) run(task func()) {
	d.enter()
	go func() {
		task()
		d.leave()
	}()
}

type shift struct{ open sync.WaitGroup }

func join(s *shift) *shift {
	if s != nil {
		s.open.Add(1)
	}
	return s
}

func optionalOwner(given *shift) {
	s := join(given)
	go func() {
		if s != nil {
			defer s.open.Done()
		}
		work(0)
	}()
}

func (s *shift) end(id string) {
	if id != "" {
		defer s.open.Done()
	}
	work(0)
}

func countedIfNamed(s *shift, id string) { go s.end(id) }

// An inbox uses its group to wake a reader, who counts one when it finds nothing.
type inbox struct {
	mu      sync.Mutex
	letters []string
	idle    bool
	arrival sync.WaitGroup
}

func (in *inbox) receive(letter string) {
	go in.file(letter)
}

func (in *inbox) file(letter string) {
	if letter == "" {
		return
	}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.letters = append(in.letters, letter)
	if in.idle {
		in.idle = false
		in.arrival.Done()
	}
}

func (in *inbox) await() {
	in.mu.Lock()
	in.idle = true
	in.arrival.Add(1)
	in.mu.Unlock()
	in.arrival.Wait()
}

func keepsTheProcessAlive(start func() error) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		if err := start(); err != nil {
			wg.Done()
			log.Fatal(err)
		}
	}()
	wg.Wait()
}

func recoversOnlyOnceReady() {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() {
		_ = work(0)
		wg.Done()
		defer func() { _ = recover() }()
		_ = work(1)
	}()
	wg.Wait()
}
