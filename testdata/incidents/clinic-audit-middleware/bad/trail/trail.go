// Package trail writes access records to a remote store.
package trail

// Remote is a trail kept on another machine.
type Remote struct {
	store func(string)
}

// New returns a trail that writes through store.
func New(store func(string)) *Remote {
	return &Remote{store: store}
}

// Record notes one access.
func (t *Remote) Record(user, path string) {
	line := user + " " + path
	go t.store(line) // fault: unboundedgo
}
