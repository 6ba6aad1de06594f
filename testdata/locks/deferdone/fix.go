package deferdone

import (
	"log"
	"sync"
)

func work() error { return nil }

func plain(wg *sync.WaitGroup) {
	wg.Add(1)
	go func() { // stays on this line
		// stays with the check
		if work() != nil {
			return // want `skips`
		}
		switch work() {
		case nil:
			wg.Done()
			return
		default:
			log.Print("failed")
			wg.Done() // stays too
		}
	}()
}

func late(wg *sync.WaitGroup) {
	wg.Add(1)
	go func() {
		if work() != nil {
			return // want `skips`
		}
		if work() != nil {
			return // want `skips`
		}
		defer wg.Done()
		_ = work()
	}()
}

func recovered(wg *sync.WaitGroup) {
	wg.Add(1)
	go func() {
		defer func() { _ = recover() }()
		_ = work()
		wg.Done() // want `not deferred`
	}()
}

type service struct{ wg sync.WaitGroup }

func (s *service) start() {
	s.wg.Add(1)
	go s.run()
}

func (s *service) run() {
	if work() != nil {
		return // want `skips`
	}
	s.wg.Done()
}

// None of these gets a fix.

func signalsThenGoesOn(ready *sync.WaitGroup) {
	ready.Add(1)
	go func() {
		if work() != nil {
			return // want `skips ready.Done, so ready.Wait never returns; call it on this path too`
		}
		ready.Done()
		_ = work()
	}()
}

func defersLater(wg *sync.WaitGroup, results chan int) {
	wg.Add(1)
	go func() {
		if work() != nil {
			return // want `skips`
		}
		defer func() { results <- 1 }()
		wg.Done()
	}()
}

func handsOn(wg *sync.WaitGroup, later func(func())) {
	wg.Add(1)
	go func() {
		if work() != nil {
			later(wg.Done)
			return
		}
		if work() != nil {
			return // want `skips`
		}
		wg.Done()
	}()
}

func changesGroup(wg, other *sync.WaitGroup) {
	wg.Add(1)
	go func() {
		if work() != nil {
			return // want `skips`
		}
		wg.Done()
	}()
	wg = other
}

func mayBeNil(wg *sync.WaitGroup) {
	go func() {
		if work() != nil {
			return // want `skips`
		}
		if wg != nil {
			wg.Done()
		}
	}()
}
