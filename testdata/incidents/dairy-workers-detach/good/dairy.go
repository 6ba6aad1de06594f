// Package dairy grades milk deliveries.
package dairy

import (
	"context"
	"log/slog"
	"sync"
)

const graders = 5

// Lab grades the tankers that arrive.
type Lab struct {
	Tankers <-chan string
	Grade   func(context.Context, string) error
}

// Run works until ctx ends or Tankers is closed.
func (l *Lab) Run(ctx context.Context) {
	var wg sync.WaitGroup
	for range graders {
		wg.Go(func() { l.work(ctx) })
	}
	wg.Wait()
}

func (l *Lab) work(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case id, ok := <-l.Tankers:
			if !ok {
				return
			}
			l.safely(ctx, id)
		}
	}
}

func (l *Lab) safely(ctx context.Context, id string) {
	defer func() {
		if p := recover(); p != nil {
			slog.Error("grader panicked", "tanker", id, "panic", p)
		}
	}()
	if err := l.Grade(ctx, id); err != nil {
		slog.Warn("not graded", "tanker", id, "err", err)
	}
}
