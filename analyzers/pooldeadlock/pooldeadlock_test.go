package pooldeadlock_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/pooldeadlock"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, pooldeadlock.Analyzer, `
import "github.com/poolvet/poolvet/poolkit"

var pool, _ = poolkit.New(poolkit.CPUBound("orders", 8))

func Quit() error {
	return pool.Go(func() {
		pool.Close() // want "^pooldeadlock: a task of pool waits for all its tasks"
	})
}`)
}
