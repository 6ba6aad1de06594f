package rawgo_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/rawgo"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, rawgo.Analyzer, `
func Lone(work func()) {
	go work() // want "^rawgo: work runs on a goroutine outside a pool"
}

func Workers(work func()) {
	for range 4 {
		go work()
	}
}`)
}
