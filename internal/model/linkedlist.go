package model

import (
	"go/ast"
	"go/types"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// linkedLists finds tail.next = node and head = head.next, for each struct that points to itself.
func (b *builder) linkedLists() (found []*container) {
	for obj := range b.Globals {
		declared, ok := obj.(*types.TypeName)
		if !ok {
			continue
		}
		structure, ok := declared.Type().Underlying().(*types.Struct)
		for i := 0; ok && i < structure.NumFields(); i++ {
			if link := structure.Field(i); catalog.TypeName(link.Type()) == declared && hasWord(link.Name(), "next", "link") {
				found = append(found, b.readLinks(link))
			}
		}
	}
	return found
}

func (b *builder) readLinks(link *types.Var) *container {
	c := &container{v: link}
	for _, w := range b.Writes(link) {
		assignment, ok := w.Node.(*ast.AssignStmt)
		if !ok || b.Info.Types[w.Value.Expr].IsNil() {
			continue
		}
		for _, target := range assignment.Lhs {
			if field, ok := target.(*ast.SelectorExpr); ok && b.Ref(target).Var == link && b.Ref(field.X).Var != link && b.isListEnd(b.Ref(field.X).Var, assignment) {
				c.adds, c.name = append(c.adds, assignment), "the list at "+code.Text(field.X)
			}
		}
	}
	for _, read := range b.Reads(link) {
		if head := b.Holder(read, 0); head != link && b.isListEnd(head, read) {
			c.removes = append(c.removes, b.Parent(read))
		}
	}
	return c
}

// isListEnd reports whether v outlasts the code at node, as a head or a tail does.
func (b *builder) isListEnd(v *types.Var, node ast.Node) bool {
	return v != nil && (!code.IsLocal(v) || !b.DeclaredIn(v, b.Enclosing(node).Node))
}
