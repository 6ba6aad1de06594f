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

const ranges = 8

// Download copies src to dst.
func Download(dst io.WriterAt, src Source) error {
	size, err := src.Size()
	if err != nil {
		return err
	}
	rangeSize := (size + ranges - 1) / ranges
	results := make(chan error, ranges)
	for i := int64(0); i < ranges; i++ {
		from := min(i*rangeSize, size)
		to := min(from+rangeSize, size)
		go func() { results <- src.CopyRange(dst, from, to) }()
	}
	var failed error
	for range ranges {
		failed = errors.Join(failed, <-results)
	}
	return failed
}
