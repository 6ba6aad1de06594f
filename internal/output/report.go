package output

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/token"
	"os"
	"path/filepath"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/suite"
)

// A Report is the findings of a run, and what is needed to show them.
type Report struct {
	Findings   []suite.Finding
	Rules      []*rule.Rule
	Version    string
	Dir        string // the working directory
	Repository string // the repository's root
	Terminal   bool   // text is for a person: show source lines
	Color      bool

	sourceName  string
	sourceLines [][]byte
}

func (r *Report) repositoryPath(f suite.Finding) string {
	return filepath.ToSlash(Relative(r.Repository, f.Start.Filename))
}

// fingerprint identifies a finding across commits, whatever its line and message.
func (r *Report) fingerprint(f suite.Finding) string {
	identity := fmt.Appendf(nil, "%q %q %q %d", r.repositoryPath(f), f.Entry.Function, f.Rule.Name, f.Ordinal)
	return fmt.Sprintf("%.16x", sha256.Sum256(identity))
}

// splitLine returns the source line at a position, cut at its column. ok is
// false if there is no such place, as under some //line comments.
func (r *Report) splitLine(at token.Position) (before, after string, ok bool) {
	if r.sourceName != at.Filename { // findings come file by file
		content, _ := os.ReadFile(at.Filename)
		r.sourceName, r.sourceLines = at.Filename, bytes.Split(content, []byte("\n"))
	}
	if at.Line < 1 || at.Line > len(r.sourceLines) {
		return "", "", false
	}
	line := bytes.TrimSuffix(r.sourceLines[at.Line-1], []byte("\r"))
	if at.Column < 1 || at.Column > len(line)+1 {
		return "", "", false
	}
	return string(line[:at.Column-1]), string(line[at.Column-1:]), true
}
