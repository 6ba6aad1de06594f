// Package golangci registers poolvet as a module plugin of golangci-lint.
package golangci

import (
	"fmt"

	"github.com/golangci/plugin-module-register/register"
	"go.yaml.in/yaml/v3"
	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

func init() { register.Plugin("poolvet", newPlugin) }

type plugin struct{ host suite.Host }

// newPlugin sends the inline settings through the decoder of .poolvet.yml, so
// that both take the same forms and give the same errors.
func newPlugin(inline any) (register.LinterPlugin, error) {
	text, err := yaml.Marshal(inline)
	if err != nil {
		return nil, err
	}
	var decoded settings.Settings
	var p plugin
	if _, err = yamlfile.Decode("", text, &decoded); err == nil {
		p.host, err = suite.Inline(analyzers.Rules, decoded)
	}
	if err != nil {
		return nil, fmt.Errorf("poolvet settings: %w", err)
	}
	p.host.AppliesNolint = true // or nolintlint would call the comment unused
	return p, nil
}

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{p.host.Analyzer()}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
