package suite

import (
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/baseline"
	"github.com/poolvet/poolvet/internal/directive"
	"github.com/poolvet/poolvet/internal/fix"
	"github.com/poolvet/poolvet/internal/rule"
)

// A checker runs the rules on one package and filters their findings.
type checker struct {
	Host
	*subject
	pass   *analysis.Pass
	files  fileSet
	used   map[*directive.Directive]bool
	result *Result
}

func (h Host) check(pass *analysis.Pass, s *subject) (*Result, error) {
	if err := s.policy.VerifyLibraries(pass.Pkg); err != nil {
		return nil, err
	}
	c := &checker{
		Host: h, subject: s, pass: pass,
		files:  sourceFiles(pass, s.policy.Options.Tests),
		used:   map[*directive.Directive]bool{},
		result: &Result{Place: s.place, Libraries: s.policy.LibrariesMet(pass.Pkg), BaselineFile: s.policy.BaselineFile},
	}
	for _, r := range h.Settings.Rules {
		if s.policy.Enabled(r) {
			for _, f := range r.Check(s.model()) {
				c.add(r, f)
			}
		}
	}
	c.auditDirectives()
	c.order()
	if err := c.applyBaseline(); err != nil {
		return nil, err
	}
	if h.TakesInventory {
		c.takeInventory()
	}
	for _, f := range c.result.Findings {
		if f.Status == Reported && f.Fails {
			pass.Report(f.diagnostic)
		}
	}
	return c.result, nil
}

func (c *checker) add(r *rule.Rule, f rule.Finding) {
	file := c.files[c.pass.Fset.File(f.Node.Pos())]
	if file == nil || !file.reportable {
		return
	}
	if f.Fix != nil && slices.ContainsFunc(f.Fix.TextEdits, func(edit analysis.TextEdit) bool { return !c.mayEdit(r, edit) }) {
		f.Fix = nil
	}
	f.Mild = f.Mild || c.model().IsNamedForTests(f.Node)
	severity := c.policy.Severity(r, f)
	c.result.Findings = append(c.result.Findings, Finding{
		Rule:     r,
		Severity: severity,
		Fails:    c.policy.Fails(severity),
		Status:   c.status(r, f, file),
		Start:    c.pass.Fset.Position(f.Node.Pos()),
		End:      c.pass.Fset.Position(f.Node.End()),
		Message:  f.Message,
		Entry: baseline.Entry{
			Module:   c.place.Module,
			Package:  c.place.Package,
			File:     filepath.Base(file.name),
			Function: enclosingName(file.syntax, f.Node.Pos()),
			Rule:     r.Name,
			Code:     codeHash(f.Node),
		},
		Fix:        fix.From(c.pass.Fset, f.Fix),
		diagnostic: r.Diagnostic(f),
	})
}

func (c *checker) status(r *rule.Rule, f rule.Finding, file *sourceFile) Status {
	directives := c.model().Directives
	ignoring := directives.Ignoring(r.Name, f.Node)
	for _, d := range ignoring {
		c.used[d] = true
	}
	switch {
	case c.policy.Excludes(r, c.place.Root, file.name):
		return Excluded
	case len(ignoring) > 0, !c.AppliesNolint && directives.Nolint(f.Node):
		return Suppressed
	}
	return Reported
}

// mayEdit keeps fixes out of dependencies and of generated or excluded files.
// In cgo's output, offsets are not those of the user's file.
func (c *checker) mayEdit(r *rule.Rule, edit analysis.TextEdit) bool {
	file := c.files[c.pass.Fset.File(edit.Pos)]
	return c.place.Main && file != nil && file.reportable && !file.fromCgo && !c.policy.Excludes(r, c.place.Root, file.name)
}

// order sorts the findings, and numbers those that would otherwise be alike.
func (c *checker) order() {
	slices.SortStableFunc(c.result.Findings, Compare)
	earlier := map[baseline.Entry]int{}
	for i := range c.result.Findings {
		f := &c.result.Findings[i]
		key := f.Entry
		key.Code = ""
		f.Ordinal = earlier[key]
		earlier[key]++
	}
}

func (c *checker) ruleNamed(name string) *rule.Rule {
	if i := slices.IndexFunc(c.Settings.Rules, func(r *rule.Rule) bool { return r.Name == name }); i >= 0 {
		return c.Settings.Rules[i]
	}
	return nil
}
