// Package loom compiles weaving patterns as they arrive.
package loom

import (
	"context"
	"errors"
	"fmt"

	"golang.org/x/sync/errgroup"
)

type throttled struct {
	group  errgroup.Group
	tokens chan struct{}
}

func newThrottled(n int) *throttled {
	return &throttled{tokens: make(chan struct{}, n)}
}

func (t *throttled) do(f func() error) {
	t.group.Go(func() error { // fault: unboundedpool
		t.tokens <- struct{}{}
		defer func() { <-t.tokens }()
		return f()
	})
}

// Compile builds each pattern and returns the first error.
func Compile(ctx context.Context, patterns <-chan string, build func(string) error) error {
	t := newThrottled(6)
	for name := range patterns {
		if ctx.Err() != nil {
			break
		}
		t.do(func() error {
			if err := build(name); err != nil {
				return fmt.Errorf("pattern %s: %w", name, err)
			}
			return nil
		})
	}
	return errors.Join(t.group.Wait(), ctx.Err())
}
