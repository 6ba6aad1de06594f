// Package vineyard opens valves when the soil is dry.
package vineyard

import (
	"context"
	"errors"
	"io"

	"github.com/sourcegraph/conc/pool"
)

// Command asks for water on one row.
type Command struct {
	Row    int
	Litres float64
}

// Stream yields commands.
type Stream interface {
	Recv() (Command, error)
}

// Irrigate obeys commands until the stream ends.
func Irrigate(ctx context.Context, s Stream, water func(context.Context, Command) error) error {
	p := pool.New().WithMaxGoroutines(12).WithContext(ctx)
	for {
		cmd, err := s.Recv()
		if errors.Is(err, io.EOF) {
			return p.Wait()
		}
		if err != nil {
			return errors.Join(err, p.Wait())
		}
		p.Go(func(ctx context.Context) error { return water(ctx, cmd) })
	}
}
