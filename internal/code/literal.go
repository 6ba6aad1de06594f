package code

import "go/ast"

// Field returns the value that a struct literal gives by name to a field, or nil.
func Field(literal *ast.CompositeLit, name string) ast.Expr {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && Text(pair.Key) == name {
			return pair.Value
		}
	}
	return nil
}
