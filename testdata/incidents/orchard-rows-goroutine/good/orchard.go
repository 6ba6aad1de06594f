// Package orchard sends frost warnings to growers.
package orchard

import (
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

// Rows is a database cursor.
type Rows interface {
	Next() bool
	Scan(dest ...any) error
	Err() error
}

// Warn calls each grower in rows.
func Warn(rows Rows, call func(phone string) error) error {
	var wg sync.WaitGroup
	defer wg.Wait()
	var calling atomic.Int32
	for rows.Next() {
		var phone string
		if err := rows.Scan(&phone); err != nil {
			return err
		}
		for calling.Load() >= 20 {
			time.Sleep(10 * time.Millisecond)
		}
		calling.Add(1)
		wg.Add(1)
		go func() {
			defer wg.Done()
			defer calling.Add(-1)
			if err := call(phone); err != nil {
				slog.Warn("grower not reached", "err", err)
			}
		}()
	}
	return rows.Err()
}
