package model

import "github.com/poolvet/poolvet/internal/catalog"

// Options are the settings that change what the model concludes.
type Options struct {
	Catalog *catalog.Catalog
	// Strict counts hand-written pools as raw goroutines.
	Strict bool
	// Tests makes test files part of the model.
	Tests bool
	// HasPoolkit reports whether the package's module requires poolkit, so that a fix may import it.
	HasPoolkit func() bool
	// Follows reports whether the summary of an imported package counts. module
	// is "" for the standard library; the importer's own module always counts.
	Follows func(module string) bool
	// MaxWorkers and MaxQueue are the largest constants that still count as limits.
	MaxWorkers, MaxQueue int64
}

// DefaultOptions are the options of a project with no settings.
func DefaultOptions() Options {
	return Options{
		Catalog:    catalog.New(),
		HasPoolkit: func() bool { return false },
		Follows:    func(string) bool { return false },
		MaxWorkers: 100_000,
		MaxQueue:   1_000_000,
	}
}
