package output

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/poolvet/poolvet/internal/inventory"
)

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
