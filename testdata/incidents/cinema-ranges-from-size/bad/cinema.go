// Package cinema downloads a film in ranges.
package cinema

import (
	"errors"
	"io"
)

// Source is a remote file.
type Source interface {
	Size() (int64, error)
	CopyRange(dst io.WriterAt, from, to int64) error
}

const rangeSize = 1 << 20

// Download copies src to dst.
func Download(dst io.WriterAt, src Source) error {
	size, err := src.Size()
	if err != nil {
		return err
	}
	ranges := (size + rangeSize - 1) / rangeSize
	results := make(chan error, ranges)
	for i := int64(0); i < ranges; i++ {
		from := min(i*rangeSize, size)
		to := min(from+rangeSize, size)
		go func() { results <- src.CopyRange(dst, from, to) }() // fault: fanout
	}
	var failed error
	for range ranges {
		failed = errors.Join(failed, <-results)
	}
	return failed
}
