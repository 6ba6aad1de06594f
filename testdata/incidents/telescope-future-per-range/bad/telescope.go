// Package telescope copies a night's exposures out of the observatory's store.
package telescope

import (
	"context"
	"fmt"
	"io"

	"example.com/incidents/telescope-future-per-range/bad/future"
)

const partSize = 16 << 20

// Store reads parts of an object.
type Store interface {
	Range(ctx context.Context, name string, offset, length int64) ([]byte, error)
}

// Download writes the size bytes of name to w.
func Download(ctx context.Context, s Store, name string, size int64, w io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	parts := (size + partSize - 1) / partSize
	var pending []*future.Value[[]byte]
	for i := range parts {
		offset := i * partSize
		pending = append(pending, future.Of(func() ([]byte, error) { // fault: fanout
			return s.Range(ctx, name, offset, min(partSize, size-offset))
		}))
	}
	for _, part := range pending {
		if err := write(w, part); err != nil {
			return err
		}
	}
	return nil
}

func write(w io.Writer, part *future.Value[[]byte]) error {
	data, err := part.Await()
	if err != nil {
		return fmt.Errorf("telescope: %w", err)
	}
	_, err = w.Write(data)
	return err
}
