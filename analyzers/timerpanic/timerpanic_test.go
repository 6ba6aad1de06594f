package timerpanic_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/timerpanic"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	analysistest.Run(t, ruletest.Module(t, "locks"), timerpanic.Analyzer, "./timerpanic")
}
