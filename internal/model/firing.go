package model

import (
	"go/ast"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// jobOf describes a periodic job: a function, or a value with a Run method.
func (b *builder) jobOf(lib *LibraryCall) *task {
	job := lib.arg(lib.Row.Task)
	if run := b.Declared(b.Method(b.TypeOf(job), "Run")); run != nil && !code.IsFunc(b.TypeOf(job)) {
		return &task{funcs: []*code.Func{run}, ops: b.ops(run)}
	}
	return b.newTask(job, nil)
}

// maySerialise reports whether the scheduler of lib may be set up to skip a job that still runs.
func (b *builder) maySerialise(lib *LibraryCall) bool {
	value := b.Trace(lib.Subject)
	return value.Open || len(value.Origins) == 0 || slices.ContainsFunc(value.Origins, func(origin code.Ref) bool {
		for node := range ast.Preorder(origin.Expr) {
			if name, ok := node.(*ast.Ident); ok && b.hidesWrapper(name, lib) || b.hasRole(node, catalog.Option) && b.LibraryCall(node).Row.Is(catalog.Serial) {
				return true
			}
		}
		return false
	})
}

// hidesWrapper reports whether name stands for options or job wrappers that are made elsewhere.
func (b *builder) hidesWrapper(name *ast.Ident, lib *LibraryCall) bool {
	switch obj := b.Object(name).(type) {
	case *types.Var:
		_, isList := obj.Type().Underlying().(*types.Slice)
		return isList || code.IsFunc(obj.Type())
	case *types.Func:
		return obj.Pkg() != lib.Callee.Pkg() && !isStandard(obj)
	}
	return false
}

// scheduleOf returns a cron schedule, or "". In one made from a format, the numbers that are not known are zero.
func (b *builder) scheduleOf(expr ast.Expr) string {
	if format, ok := b.Resolve(expr).(*ast.CallExpr); ok && code.CalledName(format) == "Sprintf" {
		expr = format.Args[0]
	}
	if value := b.Constant(expr); value != nil && value.Kind() == constant.String {
		return strings.ReplaceAll(constant.StringVal(value), "%d", "0")
	}
	return ""
}

// isSeldom reports whether a cron schedule is known to leave seldom between two runs.
func isSeldom(spec string) bool {
	if _, period, ok := strings.Cut(spec, "@every "); ok {
		every, err := time.ParseDuration(period)
		return err == nil && every >= seldom
	}
	// The last four fields are the hour and above. Before those come the minute and, if there are six, the second.
	const fromHour = 4
	fields := slices.DeleteFunc(strings.Fields(spec), func(field string) bool { return strings.Contains(field, "TZ=") })
	if len(fields) <= fromHour {
		return strings.Contains(spec, "@")
	}
	minute := len(fields) - fromHour - 1
	repeats := func(field string) bool { return strings.ContainsAny(field, "*/,-?") }
	step, _ := strconv.Atoi(strings.TrimPrefix(fields[minute], "*/"))
	return !slices.ContainsFunc(fields[:minute], repeats) && (!repeats(fields[minute]) || time.Duration(step)*time.Minute >= seldom)
}

// addFirings records a periodic job whose library starts it whether or not its last run has ended.
func (b *builder) addFirings(lib *LibraryCall) {
	s := &Start{Node: lib.Call, Func: b.Enclosing(lib.Call), Lib: lib, task: b.jobOf(lib)}
	schedule := b.scheduleOf(lib.arg(1))
	guarded := isSeldom(schedule) || b.maySerialise(lib) || !slices.ContainsFunc(s.task.funcs, func(f *code.Func) bool { return f.Obj != nil || len(f.Body.List) > 0 }) || b.isDeclaredBounded(s)
	for _, o := range s.task.ops {
		guarded = guarded || o.is(isTry) && o.isAny(opCheck, opLock, opSend, opAcquire) || o.kind == opCheck && b.has(s.task.ops, o.place, opSet)
	}
	if !guarded {
		s.Repeat, s.Verdict, s.site = perEvent(Tick, "of "+lib.Name()), Unbounded, s
		s.Flaw, s.Repeat.Presumed = Flaw{Kind: Overlapping}, b.Constant(lib.arg(1)) == nil
		b.Starts = append(b.Starts, s)
	}
}
