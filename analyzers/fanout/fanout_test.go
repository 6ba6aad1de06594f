package fanout_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/fanout"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, fanout.Analyzer, `
func Slice(items []int, work func(int)) {
	for _, item := range items {
		go work(item) // want "^fanout: one goroutine per element of items"
	}
}

func Array(items [4]int, work func(int)) {
	for _, item := range items {
		go work(item)
	}
}`)
}
