// Package rule defines what a rule is: its text, and a function of the model.
package rule

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/model"
)

// Severity is the level of a finding.
type Severity string

// The two levels.
const (
	Warning Severity = "warning"
	Error   Severity = "error"
)

// A Rule is the one source of a check's help, docs and behaviour.
type Rule struct {
	Name     string
	Severity Severity
	Off      bool  // runs only when enabled
	Manual   []int // the manual's rules that it enforces
	Summary  string
	Why      string // Markdown paragraphs
	// Bad and Good are Go declarations, with their imports and no package
	// clause. Bad draws this rule, and Good draws none.
	Bad, Good string
	Check     func(*model.Model) []Finding
}

// A Finding is one problem, at the place where its fix goes.
type Finding struct {
	Node    ast.Node
	Message string // without the rule's name
	Mild    bool   // a warning, even if the rule's level is error
	Fix     *analysis.SuggestedFix
}

// Diagnostic is the finding as hosts show it.
func (r *Rule) Diagnostic(f Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: f.Node.Pos(), End: f.Node.End(), Category: r.Name, Message: r.Name + ": " + f.Message}
	if f.Fix != nil {
		d.SuggestedFixes = []analysis.SuggestedFix{*f.Fix}
	}
	return d
}

// Analyzer runs the rule alone, over the default model and with no filter.
func (r *Rule) Analyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:     r.Name,
		Doc:      r.Summary + "\n\n" + r.Why,
		Requires: []*analysis.Analyzer{model.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			m := pass.ResultOf[model.Analyzer].(*model.Model)
			m.Lock()
			defer m.Unlock()
			for _, f := range r.Check(m) {
				pass.Report(r.Diagnostic(f))
			}
			return nil, nil
		},
	}
}
