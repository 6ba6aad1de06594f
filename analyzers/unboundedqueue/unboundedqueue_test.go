package unboundedqueue_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/unboundedqueue"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, unboundedqueue.Analyzer, `
var huge = make(chan func(), 1<<24) // want "^unboundedqueue: huge holds 1 << 24 items"

var small = make(chan func(), 1024)`)
}
