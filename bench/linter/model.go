package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"time"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/load"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// modelRow splits a run into analysis and the rest. It uses one processor and no
// collector, so that wall time belongs to whatever is running. The go command
// and the outlining of dependencies count for neither side.
func (b *bench) modelRow() ([]line, error) {
	defer debug.FreeOSMemory()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	defer debug.SetGCPercent(debug.SetGCPercent(-1))

	source := &settings.Source{Rules: analyzers.Rules}
	config := suite.Host{Settings: source}.LoadConfig()
	config.Dir, config.Patterns = b.program.dir, b.program.patterns
	var analysing, total time.Duration
	for _, analyzer := range append(config.Analyzer.Requires, config.Analyzer) {
		run := analyzer.Run
		analyzer.Run = func(pass *analysis.Pass) (any, error) {
			defer func(start time.Time) { analysing += time.Since(start) }(time.Now())
			return run(pass)
		}
	}
	var last time.Time
	config.Progress = func(done, _ int) {
		if done == 0 { // the loader may start over, for cgo
			analysing, total = 0, 0
		} else {
			total += time.Since(last)
		}
		if done%64 == 0 {
			runtime.GC()
		}
		last = time.Now()
	}
	if _, err := load.Run[*suite.Result](config); err != nil {
		return nil, err
	}
	share := analysing.Seconds() / (total - analysing).Seconds()
	return []line{{
		"Model and rules", fmt.Sprintf("%.2f s", analysing.Seconds()), fmt.Sprintf("parsing and type-checking: %.2f s", (total - analysing).Seconds()),
		fmt.Sprintf("%.0f%% of that time", 100*share), "15%", verdict(share <= 0.15),
	}}, nil
}
