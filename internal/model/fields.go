package model

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A setting is one field of a configuration struct. With no expr it is zero, unless it is hidden.
type setting struct {
	expr   ast.Expr
	hidden bool // it has some value that is not in sight
}

// fieldsOf returns the fields that a struct has where ref reads it, or nil if it is not wholly in sight.
func (b *builder) fieldsOf(ref code.Ref) map[string]setting {
	if ref.Expr == nil {
		return nil
	}
	fields, value := map[string]setting{}, b.Trace(ref)
	if value.Open || len(value.Origins) > 1 || len(value.Origins) == 1 && !b.readOrigin(value.Origins[0].Expr, fields) {
		return nil
	}
	// Changes on the way here come first, and those of the variable in hand last.
	for _, v := range slices.Backward(value.Vars) {
		_, isStruct := v.Type().Underlying().(*types.Struct)
		if !isStruct || v.IsField() || len(b.Writes(v)) != 1 {
			return nil
		}
		for _, read := range b.Reads(v) {
			if field, ok := b.Parent(read).(*ast.SelectorExpr); ok {
				b.readChange(field, ref, fields)
			}
		}
	}
	return fields
}

func (b *builder) readOrigin(origin ast.Expr, fields map[string]setting) bool {
	literal, ok := origin.(*ast.CompositeLit)
	if !ok {
		call, isCall := origin.(*ast.CallExpr)
		return isCall && b.readPreset(call, fields)
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			fields[code.Text(pair.Key)] = setting{expr: pair.Value}
		} else if field := b.Holder(element, 0); field != nil {
			fields[field.Name()] = setting{expr: element}
		}
	}
	return true
}

// readChange takes in what the code does to a field of the struct that use reads.
func (b *builder) readChange(field *ast.SelectorExpr, use code.Ref, fields map[string]setting) {
	switch parent := b.Parent(field).(type) {
	case *ast.AssignStmt:
		i := slices.Index(parent.Lhs, ast.Expr(field))
		inOrder := code.IsLocal(use.Var) && b.Ref(field.X).Var == use.Var && b.Enclosing(parent) == b.Enclosing(use.Expr) && b.LoopAround(parent) == nil
		switch {
		case i < 0, inOrder && parent.Pos() > use.Expr.Pos():
		case inOrder && len(parent.Lhs) == len(parent.Rhs) && parent.Tok == token.ASSIGN && !b.isConditional(parent):
			fields[field.Sel.Name] = setting{expr: parent.Rhs[i]}
		default:
			fields[field.Sel.Name] = setting{hidden: true}
		}
	case *ast.UnaryExpr, *ast.IncDecStmt, *ast.SelectorExpr:
		fields[field.Sel.Name] = setting{hidden: true}
	}
}
