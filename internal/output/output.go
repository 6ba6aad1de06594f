// Package output writes findings in the formats that people and CI systems read.
package output

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/token"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/spell"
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

// A Format renders a report.
type Format func(*Report, *bytes.Buffer) error

var formats = map[string]Format{
	"text":   (*Report).text,
	"json":   (*Report).json,
	"sarif":  (*Report).sarif,
	"github": (*Report).github,
	"gitlab": (*Report).gitlab,
}

// FormatNamed finds a format by a name that a user typed.
func FormatNamed(name string) (Format, error) {
	name, err := spell.Choose("format", name, slices.Sorted(maps.Keys(formats)))
	return formats[name], err
}

// Write writes the report to w.
func (r *Report) Write(w io.Writer, format Format) error {
	var text bytes.Buffer
	if err := format(r, &text); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

// Relative returns the path from dir to file, or file if there is none.
func Relative(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil {
		return relative
	}
	return file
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

func encode[Document any](out *bytes.Buffer, document Document) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
