package unboundedpool_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/unboundedpool"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, unboundedpool.Analyzer, `
func Huge(work func()) {
	for range 1_000_000 {
		go work() // want "^unboundedpool: .* allows 1_000_000 goroutines"
	}
}

func Small(work func()) {
	for range 8 {
		go work()
	}
}`)
}
