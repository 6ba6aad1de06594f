// Package code answers questions about one type-checked package: what encloses
// a node, where a name is used, and where a value comes from. It knows nothing
// of concurrency. One quick pass builds it; the rest is worked out when asked.
package code

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// A Package is the indexed syntax of a package.
type Package struct {
	Fset  *token.FileSet
	Types *types.Package
	Info  *types.Info
	Files []*ast.File

	Funcs     []*Func // declared and literal, in source order
	GoStmts   []*ast.GoStmt
	Sends     []*ast.SendStmt
	Makes     []*ast.CallExpr                 // of channels with a capacity
	PassedOn  func(*ast.CallExpr) (Ref, bool) // the operand that a call returns, if it is known to
	decls     []*declaration                  // by position
	funcs     map[ast.Node]*Func
	declared  map[*types.Func]*Func
	unkeyed   []*ast.CompositeLit
	names     nameIndex
	writes    map[*types.Var][]Write
	positions map[*types.Var][]Write // fields of unkeyed literals
	values    map[Ref]*Value
}

type declaration struct {
	node     ast.Decl
	pos, end token.Pos
	parents  map[ast.Node]ast.Node
}

// New indexes files.
func New(fset *token.FileSet, pkg *types.Package, info *types.Info, files []*ast.File) *Package {
	p := &Package{
		Fset: fset, Types: pkg, Info: info,
		// Hosts parse files in parallel, so only names give every run the same order.
		Files: slices.SortedStableFunc(slices.Values(files), func(a, b *ast.File) int {
			return cmp.Compare(fset.Position(a.Package).Filename, fset.Position(b.Package).Filename)
		}),
		funcs:    map[ast.Node]*Func{},
		declared: map[*types.Func]*Func{},
		names:    nameIndex{ids: map[string]int32{}, uses: map[types.Object][]*ast.Ident{}},
		writes:   map[*types.Var][]Write{},
		values:   map[Ref]*Value{},
	}
	for _, file := range p.Files {
		for _, decl := range file.Decls {
			p.decls = append(p.decls, &declaration{node: decl, pos: decl.Pos(), end: decl.End()})
			ast.Walk(&indexer{pkg: p}, decl)
		}
	}
	slices.SortFunc(p.decls, func(a, b *declaration) int { return cmp.Compare(a.pos, b.pos) })
	return p
}

type indexer struct {
	pkg *Package
	in  *Func
}

func (x *indexer) Visit(node ast.Node) ast.Visitor {
	p := x.pkg
	switch n := node.(type) {
	case *ast.Ident:
		p.names.add(n)
		return nil
	case *ast.BasicLit, *ast.CommentGroup:
		return nil
	case *ast.FuncDecl, *ast.FuncLit:
		if f := p.addFunc(n, x.in); f != nil {
			return &indexer{pkg: p, in: f}
		}
		return nil
	case *ast.GoStmt:
		p.GoStmts = append(p.GoStmts, n)
	case *ast.SendStmt:
		p.Sends = append(p.Sends, n)
	case *ast.CallExpr:
		if x.in != nil {
			x.in.Calls = append(x.in.Calls, n)
		}
		if name, ok := n.Fun.(*ast.Ident); ok && name.Name == "make" && len(n.Args) == 2 && p.Builtin(n) == "make" && IsChan(p.TypeOf(n)) {
			p.Makes = append(p.Makes, n)
		}
	case *ast.CompositeLit:
		if len(n.Elts) > 0 {
			if _, keyed := n.Elts[0].(*ast.KeyValueExpr); !keyed {
				p.unkeyed = append(p.unkeyed, n)
			}
		}
	}
	return x
}

// Parent returns the node that directly contains node, or nil for a declaration.
func (p *Package) Parent(node ast.Node) ast.Node {
	if node == nil {
		return nil
	}
	pos := node.Pos()
	i, found := slices.BinarySearchFunc(p.decls, pos, func(d *declaration, pos token.Pos) int { return cmp.Compare(d.pos, pos) })
	if !found {
		i--
	}
	if i < 0 || pos >= p.decls[i].end {
		return nil
	}
	decl := p.decls[i]
	if decl.parents == nil {
		decl.parents = make(map[ast.Node]ast.Node, (decl.end-decl.pos)/8)
		ast.PreorderStack(decl.node, nil, func(n ast.Node, stack []ast.Node) bool {
			if len(stack) > 0 {
				decl.parents[n] = stack[len(stack)-1]
			}
			return true
		})
	}
	return decl.parents[node]
}

// Ancestors yields each node around node with its child on the way there,
// innermost first, up to the body of the enclosing function.
func (p *Package) Ancestors(node ast.Node) func(yield func(parent, child ast.Node) bool) {
	return func(yield func(parent, child ast.Node) bool) {
		for child, parent := node, p.Parent(node); parent != nil && p.funcs[parent] == nil; child, parent = parent, p.Parent(parent) {
			if !yield(parent, child) {
				return
			}
		}
	}
}

// Within reports whether node lies inside outer, or is it.
func Within(node, outer ast.Node) bool {
	return outer != nil && outer.Pos() <= node.Pos() && node.End() <= outer.End()
}

// DeclaredIn reports whether obj is declared inside node.
func (p *Package) DeclaredIn(obj types.Object, node ast.Node) bool {
	return obj.Pkg() == p.Types && node.Pos() <= obj.Pos() && obj.Pos() < node.End()
}
