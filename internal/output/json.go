package output

import (
	"bytes"
	"path/filepath"

	"github.com/poolvet/poolvet/internal/rule"
)

type jsonFinding struct {
	Rule        string        `json:"rule"`
	Severity    rule.Severity `json:"severity"`
	File        string        `json:"file"`
	Line        int           `json:"line"`
	Column      int           `json:"column"`
	EndLine     int           `json:"endLine"`
	EndColumn   int           `json:"endColumn"`
	Package     string        `json:"package"`
	Function    string        `json:"function"`
	Message     string        `json:"message"`
	Fingerprint string        `json:"fingerprint"`
	Fixable     bool          `json:"fixable"`
}

func (r *Report) json(out *bytes.Buffer) error {
	findings := []jsonFinding{}
	for _, f := range r.Findings {
		findings = append(findings, jsonFinding{
			Rule: f.Rule.Name, Severity: f.Severity,
			File: filepath.ToSlash(Relative(r.Dir, f.Start.Filename)),
			Line: f.Start.Line, Column: f.Start.Column, EndLine: f.End.Line, EndColumn: f.End.Column,
			Package: f.Entry.Package, Function: f.Entry.Function,
			Message: f.Message, Fingerprint: r.fingerprint(f), Fixable: len(f.Fix) > 0,
		})
	}
	return encode(out, struct {
		Version  int           `json:"version"`
		Findings []jsonFinding `json:"findings"`
	}{1, findings})
}
