// Package catalog says what libraries do with goroutines, as a table.
package catalog

import (
	"go/types"
	"slices"
	"strings"
)

// A Library is a group of rows, and the version that they were checked against.
type Library struct {
	Name    string
	Version string
	Rows    []Row
	// Untested says why no fixture imports the library, if none does.
	Untested string
}

// A Catalog finds the row of a function or type.
type Catalog struct {
	byName map[string][]*Row
}

// New returns the built-in catalog with the user's rows, which take precedence.
func New(own ...Row) *Catalog {
	c := &Catalog{byName: map[string][]*Row{}}
	for _, library := range slices.Concat([]Library{{Rows: own}}, Libraries) {
		for i := range library.Rows {
			row := &library.Rows[i]
			c.byName[row.Name] = append(c.byName[row.Name], row)
		}
	}
	return c
}

// HasName reports whether any row has that name, which spares most callers a Lookup.
func (c *Catalog) HasName(name string) bool { return c.byName[name] != nil }

// Lookup returns the row of a function, method or type name, or nil.
func (c *Catalog) Lookup(obj types.Object) *Row {
	if obj == nil || obj.Pkg() == nil {
		return nil
	}
	rows := c.byName[obj.Name()]
	if rows == nil {
		return nil
	}
	// The standard library and GOPATH projects keep their copies under a longer path.
	path := obj.Pkg().Path()
	if _, vendored, ok := strings.Cut("/"+path, "/vendor/"); ok {
		path = vendored
	}
	receiver, isMethod := Receiver(obj)
	for _, row := range rows {
		if row.Package == path && (row.Type != "") == isMethod && (row.Type == receiver || row.Type == "*") {
			return row
		}
	}
	return nil
}

// Receiver returns the name of the type that declares obj, if obj is a method.
func Receiver(obj types.Object) (name string, isMethod bool) {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return "", false
	}
	if named := TypeName(fn.Signature().Recv().Type()); named != nil {
		return named.Name(), true
	}
	return "", true
}

// TypeName returns the declared type that t is or points to, or nil.
func TypeName(t types.Type) *types.TypeName {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj()
	}
	return nil
}
