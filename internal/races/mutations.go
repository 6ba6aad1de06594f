package races

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// A Kind is a sort of value that is not safe for concurrent use.
type Kind string

// The kinds, as messages name them.
const (
	Map    Kind = "map"
	Slice  Kind = "slice"
	Random Kind = "generator"
	Hash   Kind = "hash"
	Buffer Kind = "buffer"
)

// A mutation is a use that changes a value of some Kind.
type mutation struct {
	node  ast.Node
	value ast.Expr
	kind  Kind
}

// assignedBy returns the mutations that stmt makes by assignment.
func (x *Index) assignedBy(stmt ast.Stmt) (found []mutation) {
	entry := func(target ast.Expr) {
		if index, ok := ast.Unparen(target).(*ast.IndexExpr); ok && x.isMap(index.X) {
			found = append(found, mutation{target, index.X, Map})
		}
	}
	switch n := stmt.(type) {
	case *ast.IncDecStmt:
		entry(n.X)
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			entry(target)
		}
		if found == nil && n.Tok == token.ASSIGN && x.pkg.Builtin(n.Rhs[0]) == "append" &&
			x.pkg.PathOf(n.Rhs[0].(*ast.CallExpr).Args[0]) == x.pkg.PathOf(n.Lhs[0]) {
			found = append(found, mutation{n.Lhs[0], n.Lhs[0], Slice})
		}
	}
	return found
}

func (x *Index) isMap(expr ast.Expr) bool {
	_, ok := code.Shape(x.pkg.TypeOf(expr)).(*types.Map)
	return ok
}

// The standard functions and methods that write to the io.Writer that they get first.
var writers = []string{"Fprint", "Fprintf", "Fprintln", "Copy", "CopyN", "CopyBuffer", "WriteString", "Write", "WriteTo", "Execute", "ExecuteTemplate", "NewEncoder"}

// changedBy returns the value that a call of fn changes, and its kind, or "" for none.
func (x *Index) changedBy(call *ast.CallExpr, fn *types.Func) (ast.Expr, Kind) {
	if name := code.CalledName(call); (name == "delete" || name == "clear") && x.pkg.Builtin(call) != "" && x.isMap(call.Args[0]) {
		return call.Args[0], Map
	}
	if fn == nil || fn.Pkg() == nil || fn.Pkg() == x.pkg.Types {
		return nil, ""
	}
	name, path, params := fn.Name(), fn.Pkg().Path(), fn.Signature().Params()
	if receiver := x.pkg.Receiver(call.Fun); !receiver.IsZero() {
		t := x.typeOf(receiver.Expr)
		if receiver.Var != nil && receiver.Var.Embedded() {
			t = receiver.Var.Type()
		}
		switch kind := x.kindOf(t); {
		case kind == Random && !x.hasOwnSource(receiver),
			kind == Hash && (strings.HasPrefix(name, "Write") || name == "Reset"),
			kind == Buffer && changesBuffer(name):
			return receiver.Expr, kind
		case (path == "net/http" || path == "net/url") && x.isMap(receiver.Expr) && (name == "Set" || name == "Add" || name == "Del"):
			return receiver.Expr, Map
		}
	}
	switch {
	case len(call.Args) == 0:
	case path == "maps" && (name == "Copy" || name == "Insert" || name == "DeleteFunc"):
		return call.Args[0], Map
	case slices.Contains(writers, name) && params.Len() > 0 && code.IsNamed(params.At(0).Type(), "io", "Writer"):
		if kind := x.kindOf(x.typeOf(call.Args[0])); kind != Random {
			return call.Args[0], kind
		}
	}
	return nil, ""
}

// typeOf returns the type of expr or, for a local io.Writer, of what it was given.
func (x *Index) typeOf(expr ast.Expr) types.Type {
	t := x.pkg.TypeOf(expr)
	if !code.IsNamed(t, "io", "Writer") {
		return t
	}
	return x.pkg.TypeOf(x.pkg.Resolve(expr))
}

func (x *Index) kindOf(t types.Type) Kind {
	named, ok := types.Unalias(code.Deref(t)).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return ""
	}
	switch named.Obj().Pkg().Path() + "." + named.Obj().Name() {
	case "math/rand.Rand", "math/rand/v2.Rand":
		return Random
	case "bytes.Buffer", "strings.Builder", "bufio.Writer":
		return Buffer
	case "hash.Hash", "hash.Hash32", "hash.Hash64", "hash/maphash.Hash", "crypto/sha3.SHA3",
		"github.com/cespare/xxhash/v2.Digest":
		return Hash
	}
	return ""
}

func changesBuffer(method string) bool {
	return strings.HasPrefix(method, "Write") || strings.HasPrefix(method, "Read") || strings.HasPrefix(method, "Unread") ||
		slices.Contains([]string{"Reset", "Truncate", "Grow", "Next", "Flush"}, method)
}

// hasOwnSource reports whether a generator may draw on a source that is not the
// standard library's, and so may have a lock of its own.
func (x *Index) hasOwnSource(generator code.Ref) bool {
	isStandard := func(origin code.Ref) (*ast.CallExpr, bool) {
		call, ok := origin.Expr.(*ast.CallExpr)
		return call, ok && strings.HasPrefix(code.PackagePath(x.pkg.Callee(call)), "math/rand")
	}
	value := x.pkg.Trace(generator)
	isForeign := func(v *types.Var) bool { return v.Pkg() != x.pkg.Types }
	return slices.ContainsFunc(value.Vars, isForeign) || slices.ContainsFunc(value.Origins, func(origin code.Ref) bool {
		call, standard := isStandard(origin)
		if !standard || len(call.Args) != 1 {
			return true
		}
		source := x.pkg.Trace(x.pkg.Ref(call.Args[0]))
		return len(source.Origins) == 0 || slices.ContainsFunc(source.Origins, func(origin code.Ref) bool {
			_, standard := isStandard(origin)
			return !standard
		})
	})
}

// staysEmpty reports whether m removes from a private package-level map that
// nothing ever adds to, and so changes nothing.
func (x *Index) staysEmpty(m mutation) bool {
	v := x.pkg.Ref(m.value).Var
	if call, ok := m.node.(*ast.CallExpr); !ok || x.pkg.Builtin(call) == "" || v == nil || v.Kind() != types.PackageVar || v.Exported() {
		return false
	}
	fills := func(write code.Write) bool {
		return write.Kind != code.Zeroed && x.pkg.Builtin(write.Value.Expr) != "make"
	}
	mayFill := func(read ast.Expr) bool {
		switch parent := x.pkg.Parent(read).(type) {
		case *ast.IndexExpr:
			switch stmt := x.pkg.Parent(parent).(type) {
			case *ast.AssignStmt:
				return slices.Contains(stmt.Lhs, ast.Expr(parent))
			case *ast.IncDecStmt:
				return true
			}
			return false
		case *ast.CallExpr:
			return x.pkg.Builtin(parent) == ""
		}
		return true
	}
	return !slices.ContainsFunc(x.pkg.Writes(v), fills) && !slices.ContainsFunc(x.pkg.Reads(v), mayFill)
}
