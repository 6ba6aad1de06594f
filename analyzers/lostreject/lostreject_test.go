package lostreject_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/lostreject"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, lostreject.Analyzer, `
import "github.com/poolvet/poolvet/poolkit"

func Dropped(pool *poolkit.Pool, task func()) {
	pool.Go(task) // want "^lostreject: pool.Go can refuse the task"
}

func Returned(pool *poolkit.Pool, task func()) error { return pool.Go(task) }`)
}
