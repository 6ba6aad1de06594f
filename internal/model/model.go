// Package model works out what a package does with goroutines: where it starts
// them, what repeats and limits each start, and which pools and queues it has.
//
// It works outward from the starts. A function is read as a list of ops (see
// scan.go), a goroutine as a task, and each start is judged within its function
// (start.go). One that outlives its function is a leak, and makes each call of
// that function a start in turn (leak.go), here and, through the package's
// summary, in its importers.
package model

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/directive"
	"github.com/poolvet/poolvet/internal/locks"
)

// A Model is all that the rules know of one package.
type Model struct {
	// Mutex is for rules that run side by side, as Code answers from caches.
	sync.Mutex
	Code       *code.Package
	Options    Options
	Directives *directive.Set
	// RefusedBounds are the bounded directives on functions that merely launch their argument.
	RefusedBounds []*directive.Directive

	LibraryCalls []*LibraryCall
	Starts       []*Start
	Launches     []*Launch
	Pools        []*Pool
	Queues       []*Queue

	Oversizes   []Oversize
	UnsetLimits []UnsetLimit
	Unnamed     []Unnamed
	PoolLeaks   []PoolLeak
	Deadlocks   []Deadlock
	LostRejects []LostReject
	Misconfigs  []Misconfig

	folder       string // of the package, within its module
	libraryCalls map[*ast.CallExpr]*LibraryCall
	locks        *locks.Index
}

// Locks returns what is known of the package's locks.
func (m *Model) Locks() *locks.Index {
	if m.locks == nil {
		m.locks = locks.New(m.Code)
	}
	return m.locks
}

// A builder holds what is needed only while a Model is made.
type builder struct {
	*Model
	*code.Package
	imported []*types.Package
	imports  *imports
	launched map[*ast.CallExpr]bool // the calls of go statements

	starts      map[ast.Node]*Start // those that are written out
	calls       []*Start            // those that are calls
	leaks       map[*code.Func][]*leak
	pools       map[code.Ref]*Pool
	feeds       map[*code.Func][]Feed
	sizeSlots   map[*code.Func][]int
	enqueuers   map[*code.Func]bool
	returnsPool map[*code.Func]bool
	backlogs    map[*code.Func]BacklogUse

	optionalLimits []OptionalLimit

	// Caches.
	screens                 memo[types.Object, map[*code.Func]bool]
	sources                 memo[ast.Stmt, []ast.Node]
	scans                   map[*code.Func]*scanner
	opLists                 map[funcAtDepth][]op
	effectLists             map[funcAtDepth][]effect
	taskBodies              map[*code.Func]*taskBody
	invocationLists         map[*code.Func]*pursuit
	paramUses               map[*types.Var]Use
	reached                 memo[*code.Func, map[*code.Func]bool]
	implementers            memo[*types.Func, []*types.Func]
	coordinators            map[*types.TypeName]bool
	methods                 map[string][]*types.Func
	interfaces              map[string][]*types.Func
	services                []*types.Func
	handOvers               map[handOver]bool
	walks                   map[*code.Func]int
	capped, queues, weighed memo[*types.Var, bool]
	alwaysFresh             memo[varInScope, bool]
	drains                  memo[*types.Var, []ast.Expr]
	senders                 memo[*code.Value, senders]
	readers                 memo[ast.Stmt, bool]
	guards                  memo[*code.Func, []op]
	repeats                 memo[invocation, Use]

	absorbing, pursuing int // depths of recursion
}

// Build models the package of pass and exports its summary.
func Build(pass *analysis.Pass, options Options) *Model {
	b := newBuilder(pass, options)
	b.findLibraryCalls()
	b.findPools()
	b.findStarts()
	b.propagate()
	b.settle()
	b.feedPools()
	b.findLaunches()
	b.findQueues()
	b.findBacklogs()
	b.findOversizes()
	b.findUnsetLimits()
	b.findUnnamed()
	b.findPoolLeaks()
	b.findDeadlocks()
	b.findLostRejects()
	b.findMisconfigs()
	pass.ExportPackageFact(b.summary(moduleOf(pass)))
	return b.Model
}

func newBuilder(pass *analysis.Pass, options Options) *builder {
	files := slices.DeleteFunc(slices.Clone(pass.Files), func(file *ast.File) bool {
		return !options.Tests && strings.HasSuffix(pass.Fset.Position(file.Package).Filename, "_test.go") || holdsOnlyMessages(file)
	})
	pkg := code.New(pass.Fset, pass.Pkg, pass.TypesInfo, files)
	b := &builder{
		Model: &Model{
			Code: pkg, Options: options, Directives: directive.Parse(pass.Fset, pass.Files),
			folder: strings.TrimPrefix(pass.Pkg.Path(), moduleOf(pass)), libraryCalls: map[*ast.CallExpr]*LibraryCall{},
		},
		Package: pkg, imported: importedBy(pkg), launched: map[*ast.CallExpr]bool{},

		starts: map[ast.Node]*Start{}, leaks: map[*code.Func][]*leak{}, pools: map[code.Ref]*Pool{},
		feeds: map[*code.Func][]Feed{}, sizeSlots: map[*code.Func][]int{}, returnsPool: map[*code.Func]bool{},
		backlogs: map[*code.Func]BacklogUse{}, enqueuers: map[*code.Func]bool{},

		taskBodies: map[*code.Func]*taskBody{},
		scans:      map[*code.Func]*scanner{}, opLists: map[funcAtDepth][]op{}, effectLists: map[funcAtDepth][]effect{},
		invocationLists: map[*code.Func]*pursuit{}, paramUses: map[*types.Var]Use{},
		coordinators: map[*types.TypeName]bool{}, walks: map[*code.Func]int{},
	}
	b.imports = readImports(pass, options, pkg, b.imported)
	pkg.PassedOn = b.passedOn
	for _, stmt := range pkg.GoStmts {
		b.launched[stmt.Call] = true
	}
	return b
}

// holdsOnlyMessages reports whether file is the output of protoc-gen-go, which is
// often a large part of a service and never starts or limits anything.
func holdsOnlyMessages(file *ast.File) bool {
	return code.Imports(file, "google.golang.org/protobuf/runtime/protoimpl") && !code.Imports(file, "google.golang.org/grpc") && ast.IsGenerated(file)
}

// compare orders nodes by file name and offset, which unlike positions are the same in every run.
func (b *builder) compare(x, y ast.Node) int {
	if fx, fy := b.Fset.File(x.Pos()), b.Fset.File(y.Pos()); fx != fy {
		return cmp.Compare(b.Fset.Position(x.Pos()).Filename, b.Fset.Position(y.Pos()).Filename)
	}
	return cmp.Compare(x.Pos(), y.Pos())
}

func (b *builder) refuse(d *directive.Directive) {
	if !slices.Contains(b.RefusedBounds, d) {
		b.RefusedBounds = append(b.RefusedBounds, d)
	}
}

// isVouchedFor reports whether a bounded directive covers node.
func (b *builder) isVouchedFor(node ast.Node) bool {
	return b.isDeclaredBounded(&Start{Node: node, task: &task{}})
}

// Where returns the position of node in words that do not depend on the host or the machine.
func (m *Model) Where(node ast.Node) string {
	position := m.Code.Fset.Position(node.Pos())
	return fmt.Sprintf("%s/%s:%d", path.Base(m.Code.Types.Path()), filepath.Base(position.Filename), position.Line)
}
