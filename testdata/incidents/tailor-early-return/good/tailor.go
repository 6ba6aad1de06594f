// Package tailor cuts the pieces of a pattern.
package tailor

import (
	"fmt"
	"sync"
)

// Piece is a rectangle of cloth.
type Piece struct{ Width, Height int }

// Cut cuts the piece that each line describes.
func Cut(lines []string, cut func(Piece)) error {
	pieces := make(chan Piece)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for p := range pieces {
				cut(p)
			}
		})
	}
	defer wg.Wait()
	defer close(pieces)
	for i, line := range lines {
		var p Piece
		if _, err := fmt.Sscanf(line, "%dx%d", &p.Width, &p.Height); err != nil {
			return fmt.Errorf("line %d: %w", i+1, err)
		}
		pieces <- p
	}
	return nil
}
