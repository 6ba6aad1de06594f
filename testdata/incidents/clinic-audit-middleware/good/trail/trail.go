// Package trail writes access records to a remote store.
package trail

import "log/slog"

// Remote is a trail kept on another machine.
type Remote struct {
	lines chan string
}

// New returns a trail that writes through store.
func New(store func(string)) *Remote {
	t := &Remote{lines: make(chan string, 2048)}
	go func() {
		for line := range t.lines {
			store(line)
		}
	}()
	return t
}

// Record notes one access.
func (t *Remote) Record(user, path string) {
	line := user + " " + path
	select {
	case t.lines <- line:
	default:
		slog.Warn("access record lost", "user", user)
	}
}
