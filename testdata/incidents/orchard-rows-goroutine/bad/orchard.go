// Package orchard sends frost warnings to growers.
package orchard

import (
	"log/slog"
	"sync"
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
	for rows.Next() {
		var phone string
		if err := rows.Scan(&phone); err != nil {
			return err
		}
		wg.Add(1)
		go func() { // fault: fanout
			defer wg.Done()
			if err := call(phone); err != nil {
				slog.Warn("grower not reached", "err", err)
			}
		}()
	}
	return rows.Err()
}
