// Package semaphores holds semaphores that move ahead of their goroutine.
package semaphores

import (
	"strings"
	"sync"
)

func Deferred(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		if strings.HasPrefix(item, "#") {
			continue
		}
		wg.Add(1)
		go func(item string) {
			defer wg.Done()
			// Above the take.
			sem <- struct{}{} // beside the take
			defer func() { <-sem }()
			work(item)
		}(item)
	}
	wg.Wait()
}

type Sender struct{ slots chan bool }

func (s *Sender) Group(items map[string]int, work func(string)) {
	var wg sync.WaitGroup
	for item := range items {
		wg.Go(func() {
			s.slots <- true

			work(item)
			<-s.slots
		})
	}
	wg.Wait()
}

func Together(rows [][]string, limit int, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, limit)
	for _, row := range rows {
		for _, item := range row {
			wg.Add(1)
			go func() {
				defer func() {
					<-sem
					wg.Done()
				}()
				sem <- struct{}{}
				work(item)
			}()
		}
	}
	wg.Wait()
}
