package doublecheck_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/doublecheck"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	analysistest.Run(t, ruletest.Module(t, "locks"), doublecheck.Analyzer, "./doublecheck")
}

func TestRaceDetectorAgrees(t *testing.T) { ruletest.Races(t, "doublecheck", 2) }
