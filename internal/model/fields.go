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

// fieldsOf returns the fields that a struct value is given, and what it is made
// by. origin is nil, and the map too, if the value is not wholly in sight.
func (b *builder) fieldsOf(ref code.Ref) (fields map[string]setting, origin ast.Node) {
	if ref.IsZero() {
		return nil, nil
	}
	value := b.Trace(ref)
	if value.Open || len(value.Origins) > 1 {
		return nil, nil
	}
	fields, origin = map[string]setting{}, ref.Expr
	if len(value.Origins) == 1 {
		origin = value.Origins[0].Expr
		if !b.readOrigin(value.Origins[0].Expr, fields) {
			return nil, nil
		}
	}
	for _, v := range value.Vars {
		if v.IsField() || slices.ContainsFunc(b.Writes(v), func(w code.Write) bool { return w.Kind == code.Addressed }) {
			return nil, nil
		}
		if _, isPointer := v.Type().Underlying().(*types.Pointer); isPointer && b.FateOf(v, b.keepsNothing) == code.Kept {
			return nil, nil
		}
		for _, read := range b.Reads(v) {
			b.readAssignment(read, fields)
		}
	}
	return fields, origin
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

// readAssignment takes in config.Field = value, if read is the config of one.
func (b *builder) readAssignment(read ast.Expr, fields map[string]setting) {
	field, ok := b.Parent(read).(*ast.SelectorExpr)
	if !ok {
		return
	}
	name := field.Sel.Name
	switch parent := b.Parent(field).(type) {
	case *ast.AssignStmt:
		if i := slices.Index(parent.Lhs, ast.Expr(field)); i >= 0 {
			_, again := fields[name]
			if fields[name] = (setting{hidden: true}); !again && len(parent.Lhs) == len(parent.Rhs) && !b.isConditional(parent) && parent.Tok == token.ASSIGN {
				fields[name] = setting{expr: parent.Rhs[i]}
			}
		}
	case *ast.UnaryExpr, *ast.IncDecStmt, *ast.SelectorExpr:
		fields[name] = setting{hidden: true}
	}
}
