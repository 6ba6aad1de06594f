package sharedstate_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/sharedstate"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	analysistest.Run(t, ruletest.Module(t, "locks"), sharedstate.Analyzer, "./sharedstate")
}

func TestRaceDetectorAgrees(t *testing.T) { ruletest.Races(t, "sharedstate", 1) }
