package suite

import (
	"go/token"
	"slices"

	"github.com/poolvet/poolvet/internal/inventory"
)

// takeInventory places the package's items, and marks each with its findings of every status.
func (c *checker) takeInventory() {
	marks := map[token.Pos][]inventory.Mark{}
	for _, f := range c.result.Findings {
		marks[f.diagnostic.Pos] = append(marks[f.diagnostic.Pos], inventory.Mark{Rule: f.Rule.Name, Status: f.Status.String()})
	}
	c.result.Unread = inventory.Unread(c.model())
	for _, item := range inventory.List(c.model()) {
		at := item.Sites[0]
		file := c.files[c.pass.Fset.File(at)]
		if file == nil || !file.isOnDisk() {
			continue
		}
		item.Position, item.Package, item.Function = c.pass.Fset.Position(at), c.place.Package, enclosingName(file.syntax, at)
		for _, site := range slices.Compact(item.Sites) {
			item.Marks = append(item.Marks, marks[site]...)
		}
		item.Generated = file.isGenerated()
		c.result.Inventory = append(c.result.Inventory, item)
	}
}
