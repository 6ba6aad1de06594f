package pier

import (
	"context"
	"log"
	"time"
)

type Supervisor struct {
	Size int
	Work func(context.Context) error
}

func (s *Supervisor) Run(ctx context.Context) {
	exits := make(chan error)
	work := func() {
		err := s.Work(ctx)
		select {
		case exits <- err:
		case <-ctx.Done():
		}
	}
	for range s.Size {
		go work()
	}
	for {
		select {
		case err := <-exits:
			log.Printf("worker ended: %v", err)
			time.Sleep(time.Second)
			for range s.Size {
				go work() // fault: unboundedgo
			}
		case <-ctx.Done():
			return
		}
	}
}
