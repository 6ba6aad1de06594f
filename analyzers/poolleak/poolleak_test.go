package poolleak_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/poolleak"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, poolleak.Analyzer, `
func Each(items []int, work func(int)) {
	jobs := make(chan int)
	for range 4 {
		go func() { // want "^poolleak: the workers of jobs "
			for job := range jobs {
				work(job)
			}
		}()
	}
	for _, item := range items {
		jobs <- item
	}
}`)
}
