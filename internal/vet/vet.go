// Package vet serves go vet -vettool and go fix -fixtool, and keeps the go
// command's cache from hiding a finding or an error.
package vet

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// IsCall reports whether the arguments come from the go command.
func IsCall(args []string) bool {
	return len(args) == 1 && (args[0] == "-flags" || args[0] == "-V=full") ||
		len(args) > 0 && filepath.Base(args[len(args)-1]) == "vet.cfg"
}

// Main answers one call of the go command, and exits.
func Main(rules []*rule.Rule) {
	source := &settings.Source{Rules: rules}
	if os.Args[len(os.Args)-1] == "-V=full" {
		if err := printIdentity(source); err != nil {
			abort(err)
		}
		os.Exit(0)
	}

	analyzer := suite.Host{
		Settings: source,
		// A dependency cannot know whether it is followed. The standard library never is.
		Summarizes: func(place project.Place) bool { return !place.Standard },
		Abort:      abort,
	}.Analyzer()
	source.Flags.Register(&analyzer.Flags)
	for _, name := range []string{"config", "baseline"} {
		analyzer.Flags.Func(name, "not available under go vet", func(string) error {
			abort(errors.New("-" + name + " names a file, which the cache of go vet would not see; use .poolvet.yml"))
			return nil
		})
	}
	singlechecker.Main(analyzer)
}

// abort exits before any output is written. An error that the analyzer returned
// would be shown once, and then cached as a success.
func abort(err error) {
	fmt.Fprintln(os.Stderr, "poolvet:", err)
	os.Exit(2)
}
