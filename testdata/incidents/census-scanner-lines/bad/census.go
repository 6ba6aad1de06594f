// Package census imports household records.
package census

import (
	"bufio"
	"context"
	"errors"
	"io"
)

// Import stores each line of r and returns the first failure.
func Import(ctx context.Context, r io.Reader, insert func(context.Context, string) error) error {
	results := make(chan error)
	var first error
	running := 0
	collect := func() {
		if err := <-results; first == nil {
			first = err
		}
		running--
	}
	lines := bufio.NewScanner(r)
	for ctx.Err() == nil && lines.Scan() {
		line := lines.Text()
		if line == "" {
			continue
		}
		running++
		go func() { results <- insert(ctx, line) }() // fault: unboundedgo
	}
	for running > 0 {
		collect()
	}
	return errors.Join(first, lines.Err(), ctx.Err())
}
