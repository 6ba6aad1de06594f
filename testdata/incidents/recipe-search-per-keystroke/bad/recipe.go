// Package recipe suggests dishes while the user types.
package recipe

import (
	"bufio"
	"context"
	"io"
	"strings"
)

// Box is a search box.
type Box struct {
	Find func(ctx context.Context, text string) ([]string, error)
	Show func(dishes []string)
}

// Listen searches for each line that the client sends.
func (b *Box) Listen(ctx context.Context, client io.Reader) error {
	in := bufio.NewReader(client)
	for {
		text, err := in.ReadString('\n')
		if err != nil {
			return err
		}
		b.typed(ctx, strings.TrimSpace(text))
	}
}

func (b *Box) typed(ctx context.Context, text string) {
	go func() { // fault: unboundedgo
		if dishes, err := b.Find(ctx, text); err == nil {
			b.Show(dishes)
		}
	}()
}
