// Package safely starts goroutines whose panics are logged.
package safely

import "log/slog"

// Go runs fn in the background.
func Go(name string, fn func()) {
	go func() {
		defer func() {
			if v := recover(); v != nil {
				slog.Error("panic", "in", name, "value", v)
			}
		}()
		fn()
	}()
}
