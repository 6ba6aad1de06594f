package limiters

import (
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
)

type syncer struct {
	mu      sync.Mutex
	pending bool
}

func (s *syncer) ClearedBeforeWork(in <-chan string, work Work) {
	for message := range in {
		s.mu.Lock()
		if s.pending {
			s.mu.Unlock()
			continue
		}
		s.pending = true
		s.mu.Unlock()
		go func() { // want `unboundedgo: .*: s.pending is given back while the goroutine still has work to do`
			s.mu.Lock()
			s.pending = false
			s.mu.Unlock()
			work(message)
		}()
	}
}

func (s *syncer) ClearedUnderLockOfWork(in <-chan string, work Work) {
	for message := range in {
		s.mu.Lock()
		if s.pending {
			s.mu.Unlock()
			continue
		}
		s.pending = true
		s.mu.Unlock()
		go func() { // want `rawgo`
			s.mu.Lock()
			s.pending = false
			work(message)
			s.mu.Unlock()
		}()
	}
}

func DoneBeforeCallback(in <-chan string, work Work) {
	for url := range in {
		var wg sync.WaitGroup
		wg.Add(1)
		go func() { // want `unboundedgo: one goroutine per message from in`
			work(url)
			wg.Done()
			http.Get(url)
		}()
		wg.Wait()
	}
}

func DoneAfterCallback(in <-chan string, work Work) {
	for url := range in {
		var wg sync.WaitGroup
		wg.Add(1)
		go func() { // want `rawgo`
			work(url)
			http.Get(url)
			wg.Done()
		}()
		wg.Wait()
	}
}

func SetToRunningBeforeWork(in <-chan string, state *atomic.Int32, work Work) {
	const idle, queued, running = 0, 1, 2
	for message := range in {
		if state.CompareAndSwap(idle, queued) {
			go func() { // want `rawgo`
				state.Store(running)
				work(message)
			}()
		}
	}
}

func ClearedBeforeReport(in <-chan []string, sorting *atomic.Bool, report Work) {
	for names := range in {
		if sorting.CompareAndSwap(false, true) {
			go func() { // want `rawgo`
				slices.Sort(names)
				sorting.Store(false)
				report(names[0])
			}()
		}
	}
}
