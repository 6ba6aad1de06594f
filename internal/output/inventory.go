package output

import (
	"cmp"
	"slices"

	"github.com/poolvet/poolvet/internal/inventory"
)

// An Inventory is the starts, pools and queues of a run, worst first.
type Inventory struct {
	Items []inventory.Item
	Dir   string // the working directory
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
	byGrowth := [...]*int{inventory.Unbounded: &t.Unbounded, inventory.Input: &t.Input, inventory.Bounded: &t.Bounded, inventory.Single: &t.Single}
	byKind := map[inventory.Kind]*int{inventory.Start: &t.Starts, inventory.Pool: &t.Pools, inventory.Queue: &t.Queues}
	*byGrowth[item.Growth]++
	*byKind[item.Kind]++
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
