package output

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/poolvet/poolvet/internal/inventory"
	"github.com/poolvet/poolvet/internal/spell"
)

// An Inventory is the starts, pools and queues of a run, worst first.
type Inventory struct {
	Items []inventory.Item
	Dir   string // the working directory
}

// An InventoryFormat renders an inventory.
type InventoryFormat func(*Inventory, *bytes.Buffer) error

var inventoryFormats = map[string]InventoryFormat{"text": (*Inventory).text, "json": (*Inventory).json}

// InventoryFormatNamed finds a format by a name that a user typed.
func InventoryFormatNamed(name string) (InventoryFormat, error) {
	name, err := spell.Choose("format", name, slices.Sorted(maps.Keys(inventoryFormats)))
	return inventoryFormats[name], err
}

// Write writes the inventory to w.
func (v *Inventory) Write(w io.Writer, format InventoryFormat) error {
	var text bytes.Buffer
	if err := format(v, &text); err != nil {
		return err
	}
	_, err := text.WriteTo(w)
	return err
}

// A tally counts the items of a package, or of all.
type tally struct {
	Package   string `json:"package,omitempty"`
	Unbounded int    `json:"unbounded"`
	Input     int    `json:"input"`
	Bounded   int    `json:"bounded"`
	Single    int    `json:"single"`
	Starts    int    `json:"starts"`
	Pools     int    `json:"pools"`
	Queues    int    `json:"queues"`
}

func (t *tally) add(item inventory.Item) {
	*[...]*int{&t.Unbounded, &t.Input, &t.Bounded, &t.Single}[item.Growth]++
	*map[inventory.Kind]*int{inventory.Start: &t.Starts, inventory.Pool: &t.Pools, inventory.Queue: &t.Queues}[item.Kind]++
}

// tallies returns the totals of each package, worst first, and of all.
func (v *Inventory) tallies() (packages []*tally, total *tally) {
	packages, total = []*tally{}, &tally{}
	byPath := map[string]*tally{}
	for _, item := range v.Items {
		if byPath[item.Package] == nil {
			byPath[item.Package] = &tally{Package: item.Package}
			packages = append(packages, byPath[item.Package])
		}
		byPath[item.Package].add(item)
		total.add(item)
	}
	slices.SortFunc(packages, func(a, b *tally) int {
		return cmp.Or(b.Unbounded-a.Unbounded, b.Input-a.Input, b.Starts-a.Starts, cmp.Compare(a.Package, b.Package))
	})
	return packages, total
}

var headings = [...]string{
	inventory.Unbounded: "Unbounded: load can grow these without limit",
	inventory.Input:     "Input: as large as a collection that the code does not fix",
	inventory.Bounded:   "Bounded: held by a limiter or a fixed count",
	inventory.Single:    "Single: one goroutine at a time or for each call, or room for one item",
}

func (v *Inventory) text(out *bytes.Buffer) error {
	if len(v.Items) == 0 {
		return nil
	}
	for i, item := range v.Items {
		if i == 0 || item.Growth != v.Items[i-1].Growth {
			fmt.Fprintf(out, "%s\n\n", headings[item.Growth])
		}
		place := fmt.Sprintf("%s:%d:%d", Relative(v.Dir, item.Position.Filename), item.Position.Line, item.Position.Column)
		fmt.Fprintln(out, Printable(fmt.Sprintf("  %s: %s %s%s", place, item.Kind, title(item), marks(item))))
		fmt.Fprintln(out, Printable(fmt.Sprintf("      %s: %s", bound(item), item.Reason)))
		if i == len(v.Items)-1 || item.Growth != v.Items[i+1].Growth {
			out.WriteByte('\n')
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	_, _ = fmt.Fprintln(table, "unbounded\tinput\tbounded\tsingle\tstarts\tpools\tqueues\t  package")
	packages, total := v.tallies()
	for _, t := range append(packages, total) {
		_, _ = fmt.Fprintf(table, "%d\t%d\t%d\t%d\t%d\t%d\t%d\t  %s\n",
			t.Unbounded, t.Input, t.Bounded, t.Single, t.Starts, t.Pools, t.Queues, cmp.Or(t.Package, "total"))
	}
	return table.Flush()
}

func title(item inventory.Item) string {
	text := item.Name
	if item.Function != "" && item.Function != item.Name {
		text += " in " + item.Function
	}
	if item.Label != "" {
		text += fmt.Sprintf(", named %q", item.Label)
	}
	return text
}

func bound(item inventory.Item) string {
	if value := strconv.FormatInt(item.Value, 10); item.Value > 0 && value != strings.ReplaceAll(item.Bound, "_", "") {
		return item.Bound + " = " + value
	}
	return item.Bound
}

func marks(item inventory.Item) string {
	var words []string
	for _, mark := range item.Marks {
		words = append(words, strings.TrimSuffix(mark.Rule+" "+mark.Status, " reported"))
	}
	if item.Generated {
		words = append(words, "generated")
	}
	if len(words) == 0 {
		return ""
	}
	return " [" + strings.Join(words, ", ") + "]"
}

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
