package unboundedgo_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/unboundedgo"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, unboundedgo.Analyzer, `
import "example.com/shop/safe"

func Consume(jobs <-chan func()) {
	for job := range jobs {
		safe.Go(job) // want "^unboundedgo: one goroutine per message from jobs .Go, which starts it at safe/safe.go:3"
	}
}
-- safe/safe.go --
package safe

func Go(task func()) { go task() }`)
}
