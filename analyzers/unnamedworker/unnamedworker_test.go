package unnamedworker_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/unnamedworker"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, unnamedworker.Analyzer, `
func Start(jobs <-chan func()) {
	for range 4 {
		go func() { // want "^unnamedworker: these workers outlive their function"
			for job := range jobs {
				job()
			}
		}()
	}
}`)
}
