// Package output writes findings, inventories and the rules' text, in the formats that people and CI systems read.
package output

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/poolvet/poolvet/internal/spell"
)

// A Format renders a *Report or an *Inventory.
type Format[Document any] func(Document, *bytes.Buffer) error

// Write writes the whole document to w, or nothing if it cannot be rendered.
func (render Format[Document]) Write(w io.Writer, document Document) error {
	var text bytes.Buffer
	if err := render(document, &text); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

// FormatNamed finds a format of reports by a name that a user typed.
func FormatNamed(name string) (Format[*Report], error) {
	return choose(name, map[string]Format[*Report]{
		"text":   (*Report).text,
		"json":   (*Report).json,
		"sarif":  (*Report).sarif,
		"github": (*Report).github,
		"gitlab": (*Report).gitlab,
	})
}

// InventoryFormatNamed is FormatNamed for inventories.
func InventoryFormatNamed(name string) (Format[*Inventory], error) {
	return choose(name, map[string]Format[*Inventory]{"text": (*Inventory).text, "json": (*Inventory).json})
}

func choose[Document any](name string, formats map[string]Format[Document]) (Format[Document], error) {
	name, err := spell.Choose("format", name, slices.Sorted(maps.Keys(formats)))
	return formats[name], err
}

// Relative returns the path from dir to file, or file if there is none.
func Relative(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil {
		return relative
	}
	return file
}

// Printable spells out control characters, so that a user's text can neither
// break a line nor drive the terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, c := range text {
		if c != '\t' && unicode.IsControl(c) {
			out.WriteString(strings.Trim(strconv.QuoteRune(c), "'"))
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}

func encode[Document any](out *bytes.Buffer, document Document) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}
