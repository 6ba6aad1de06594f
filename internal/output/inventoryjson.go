package output

import (
	"bytes"
	"path/filepath"

	"github.com/poolvet/poolvet/internal/inventory"
)

type jsonItem struct {
	Kind      inventory.Kind   `json:"kind"`
	Name      string           `json:"name"`
	Label     string           `json:"label,omitempty"`
	Growth    string           `json:"growth"`
	Bound     string           `json:"bound"`
	Value     int64            `json:"value,omitempty"`
	Reason    string           `json:"reason"`
	File      string           `json:"file"`
	Line      int              `json:"line"`
	Column    int              `json:"column"`
	Package   string           `json:"package"`
	Function  string           `json:"function"`
	Generated bool             `json:"generated,omitempty"`
	Findings  []inventory.Mark `json:"findings"`
}

func (v *Inventory) json(out *bytes.Buffer) error {
	items := []jsonItem{}
	for _, item := range v.Items {
		items = append(items, jsonItem{
			Kind: item.Kind, Name: item.Name, Label: item.Label,
			Growth: item.Growth.String(), Bound: item.Bound, Value: item.Value, Reason: item.Reason,
			File: filepath.ToSlash(Relative(v.Dir, item.Position.Filename)), Line: item.Position.Line, Column: item.Position.Column,
			Package: item.Package, Function: item.Function, Generated: item.Generated,
			Findings: append([]inventory.Mark{}, item.Marks...),
		})
	}
	packages, total := v.tallies()
	return encode(out, struct {
		Version  int        `json:"version"`
		Items    []jsonItem `json:"items"`
		Packages []*tally   `json:"packages"`
		Total    *tally     `json:"total"`
	}{1, items, packages, total})
}
