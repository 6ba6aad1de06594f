package output

import (
	"bytes"

	"github.com/poolvet/poolvet/internal/rule"
)

type gitlabIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

var gitlabSeverity = map[rule.Severity]string{rule.Warning: "minor", rule.Error: "major"}

// gitlab writes a Code Quality report.
func (r *Report) gitlab(out *bytes.Buffer) error {
	issues := []gitlabIssue{}
	for _, f := range r.Findings {
		issue := gitlabIssue{
			Description: f.Rule.Name + ": " + f.Message,
			CheckName:   f.Rule.Name,
			Fingerprint: r.fingerprint(f),
			Severity:    gitlabSeverity[f.Severity],
		}
		issue.Location.Path, issue.Location.Lines.Begin = r.repositoryPath(f), f.Start.Line
		issues = append(issues, issue)
	}
	return encode(out, issues)
}
