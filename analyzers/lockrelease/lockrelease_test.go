package lockrelease_test

import (
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/poolvet/poolvet/analyzers/lockrelease"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestFixtures(t *testing.T) {
	analysistest.Run(t, ruletest.Module(t, "locks"), lockrelease.Analyzer, "./lockrelease")
}
