// Package guard keeps panics from ending the process.
package guard

import "log/slog"

// Go runs f in the background and logs its panic.
func Go(f func()) {
	go func() {
		defer func() {
			if v := recover(); v != nil {
				slog.Error("panic", "value", v)
			}
		}()
		f()
	}()
}
