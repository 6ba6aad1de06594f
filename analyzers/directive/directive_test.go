package directive_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/directive"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, directive.Analyzer, `
func Run(work func()) {
	/*poolvet:ignore rawgo*/ go work() // want "^directive: ignore gives no reason"
	go work() //poolvet:ignore rawgo one for the life of the process
}`)
}
