package lostdone_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/lostdone"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	analysistest.Run(t, ruletest.Module(t, "locks"), lostdone.Analyzer, "./lostdone")
}

func TestFix(t *testing.T) {
	analysistest.RunWithSuggestedFixes(t, ruletest.Module(t, "locks"), lostdone.Analyzer, "./deferdone")
}
