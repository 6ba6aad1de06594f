package poolconfig_test

import (
	"testing"

	"github.com/poolvet/poolvet/analyzers/poolconfig"
	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestAnalyzer(t *testing.T) {
	ruletest.Check(t, poolconfig.Analyzer, `
import "github.com/poolvet/poolvet/poolkit"

var empty, _ = poolkit.New(poolkit.CPUBound("empty", 0)) // want "^poolconfig: .*capacity is 0"

var sized, _ = poolkit.New(poolkit.CPUBound("sized", 8))`)
}
