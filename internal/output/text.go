package output

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/poolvet/poolvet/internal/rule"
)

// Styles, as ANSI escape codes.
const (
	bold   = "1"
	red    = "1;31"
	yellow = "1;33"
)

func (r *Report) text(out *bytes.Buffer) error {
	for _, f := range r.Findings {
		style := yellow
		if f.Severity == rule.Error {
			style = red
		}
		place := fmt.Sprintf("%s:%d:%d:", Printable(Relative(r.Dir, f.Start.Filename)), f.Start.Line, f.Start.Column)
		fmt.Fprintln(out, r.paint(bold, place), r.paint(style, f.Rule.Name+":"), Printable(f.Message))
		if !r.Terminal {
			continue
		}
		if before, after, ok := r.splitLine(f.Start); ok {
			before = Printable(strings.TrimLeft(before, " \t"))
			fmt.Fprintf(out, "%6d | %s%s\n", f.Start.Line, before, r.paint(style, Printable(after)))
		}
	}
	return nil
}

func (r *Report) paint(style, text string) string {
	if !r.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}
