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
	trees     []*tree                         // by position
	funcs     map[ast.Node]*Func
	declared  map[*types.Func]*Func
	globals   []*ast.Ident
	unkeyed   []*ast.CompositeLit
	names     nameIndex
	reads     map[types.Object][]ast.Expr
	writes    map[*types.Var][]Write
	positions map[*types.Var][]Write // fields of unkeyed literals
	values    map[Ref]*Value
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
		names:    nameIndex{uses: map[types.Object][]*ast.Ident{}, locals: map[types.Object][]*ast.Ident{}},
		reads:    map[types.Object][]ast.Expr{},
		writes:   map[*types.Var][]Write{},
		values:   map[Ref]*Value{},
	}
	size := 0
	for _, file := range files {
		size += int(file.FileEnd - file.FileStart)
	}
	p.names.ids = make(map[string]int32, min(size/bytesPerSpelling, mostSpellings))
	p.names.links = make([]link, 0, size/bytesPerName)
	for _, file := range p.Files {
		x := &indexer{pkg: p, tree: newTree(file), open: -1}
		for _, decl := range file.Decls {
			ast.Walk(x, decl)
			p.globals = append(p.globals, globalNames(decl)...)
		}
		p.trees = append(p.trees, x.tree)
	}
	slices.SortFunc(p.trees, func(a, b *tree) int { return cmp.Compare(a.start, b.start) })
	return p
}

type indexer struct {
	pkg  *Package
	tree *tree
	open int32 // the entry whose children are being visited
	in   *Func
}

func (x *indexer) Visit(node ast.Node) ast.Visitor {
	p := x.pkg
	switch n := node.(type) {
	case nil:
		closed := x.tree.entries[x.open]
		if f := x.in; f != nil && closed.node == ast.Node(f.Body) {
			f.entries = x.tree.entries[x.open:]
		} else if f != nil && closed.node == f.Node {
			f.span, x.in = len(x.tree.entries)-int(x.open), f.Parent
		}
		x.open = closed.parent
		return nil
	case *ast.CommentGroup:
		return nil
	case *ast.Ident:
		p.names.add(n)
		x.tree.add(n, x.open)
		return nil
	case *ast.BasicLit:
		x.tree.add(n, x.open)
		return nil
	case *ast.FuncDecl, *ast.FuncLit:
		f := p.addFunc(n, x.in)
		if f == nil {
			return nil
		}
		x.in = f
	case *ast.GoStmt:
		p.GoStmts = append(p.GoStmts, n)
	case *ast.SendStmt:
		p.Sends, x.in.Sends = append(p.Sends, n), true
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
	x.open = x.tree.add(node, x.open)
	return x
}

// Within reports whether node lies inside outer, or is it.
func Within(node, outer ast.Node) bool {
	return outer != nil && outer.Pos() <= node.Pos() && node.End() <= outer.End()
}

// DeclaredIn reports whether obj is declared inside node.
func (p *Package) DeclaredIn(obj types.Object, node ast.Node) bool {
	return obj.Pkg() == p.Types && node.Pos() <= obj.Pos() && obj.Pos() < node.End()
}

// Globals yields the types, variables and functions that the files declare at package level, in source order.
func (p *Package) Globals(yield func(types.Object) bool) {
	for _, name := range p.globals {
		if obj := p.Info.Defs[name]; obj != nil && !yield(obj) {
			return
		}
	}
}

func globalNames(decl ast.Decl) (names []*ast.Ident) {
	switch d := decl.(type) {
	case *ast.FuncDecl:
		if d.Recv == nil {
			return []*ast.Ident{d.Name}
		}
	case *ast.GenDecl:
		for _, spec := range d.Specs {
			if named, ok := spec.(*ast.TypeSpec); ok {
				names = append(names, named.Name)
			} else if d.Tok == token.VAR {
				names = append(names, spec.(*ast.ValueSpec).Names...)
			}
		}
	}
	return names
}

// Imports reports whether file imports the package with that path.
func Imports(file *ast.File, path string) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value[1:len(spec.Path.Value)-1] == path })
}
