// Package orders holds the code that docs/fixes.md shows being fixed.
package orders

import (
	"sync"

	"github.com/poolvet/poolvet/poolkit"
)

func NewService() (*poolkit.Pool, error) {
	pool, err := poolkit.New(poolkit.Config{CoreWorkers: 4, Queue: poolkit.FIFO(8)})
	return pool, err
}

func Start(n int, jobs <-chan func()) {
	for range n {
		go func() {
			for job := range jobs {
				job()
			}
		}()
	}
}

type Peer struct{}

func (*Peer) greet(name string) {}

type Server struct{ peer *Peer }

func (*Server) loop() {}

func (s *Server) Run(next func() string) {
	go s.loop()
	go s.peer.greet(next())
}

func Each(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 8)
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

func Check(items [4]string, check func(string) error) {
	var wg sync.WaitGroup
	for _, item := range items {
		wg.Add(1)
		go func() {
			if check(item) != nil {
				return
			}
			wg.Done()
		}()
	}
	wg.Wait()
}
