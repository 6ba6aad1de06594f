package model

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// call records what one call does.
func (s *scanner) call(call *ast.CallExpr) {
	fn := s.Callee(call)
	if fn == nil && (s.Builtin(call) != "" || s.Info.Types[call.Fun].IsType()) {
		switch s.Builtin(call) {
		case "close":
			s.add(opClose, s.placeOf(call.Args[0]), call, 0)
		case "delete":
			s.add(opPop, s.placeOf(call.Args[0]), call, isKeyed)
		}
		return
	}
	if lib := s.libraryCalls[call]; lib != nil {
		s.libraryCall(lib)
		return
	}
	switch path := code.PackagePath(fn); {
	case path == "sync":
		s.syncCall(call, fn)
	case path == "sync/atomic" || path == "go.uber.org/atomic":
		s.atomicCall(call, fn)
	case fn == nil && s.cancellation(call):
	default:
		if setsDeadline(call) && s.returnsContext(call) {
			s.add(opDeadline, place{}, call, 0)
		}
		if receiver := s.Receiver(call.Fun); !receiver.IsZero() && hasWord(code.CalledName(call), stopWords...) {
			s.add(opStop, s.place(receiver), call, 0)
		}
		s.calls = append(s.calls, s.newOp(opCall, place{}, call, 0))
	}
}

var libraryOps = map[catalog.Role]opKind{
	catalog.Acquire: opAcquire, catalog.Release: opRelease, catalog.Done: opDone, catalog.Wait: opWait,
	catalog.Await: opWait, catalog.Stop: opStop, catalog.Push: opPush, catalog.Pop: opPop,
	catalog.Pace: opPace, catalog.Label: opLabel,
}

func (s *scanner) libraryCall(lib *LibraryCall) {
	row, subject := lib.Row, s.place(lib.Subject)
	if kind := libraryOps[row.Role]; kind != 0 {
		var flags opFlag
		if row.Is(catalog.Refuses) {
			flags = isTry
		}
		// A weight of zero is always granted.
		if weight, known := s.Int(lib.arg(row.Limit)); kind != opAcquire || !known || weight != 0 {
			s.add(kind, subject, lib.Call, flags)
		}
	}
	if row.Is(catalog.Waits) {
		s.add(opWait, subject, lib.Call, 0)
	}
	if row.Role == catalog.Batch || row.Role == catalog.LaunchEach || row.Is(catalog.Blocks) {
		s.add(opBlock, place{}, lib.Call, 0)
	}
	if lib.runsTaskInline() {
		s.calls = append(s.calls, s.newOp(opCall, place{}, lib.Call, 0))
	}
}

func (s *scanner) syncCall(call *ast.CallExpr, fn *types.Func) {
	p := s.place(s.Receiver(call.Fun))
	switch fn.Name() {
	case "Lock":
		s.add(opLock, p, call, 0)
	case "TryLock":
		s.add(opLock, p, call, isTry)
	case "Unlock":
		s.add(opUnlock, p, call, 0)
	case "Wait":
		s.add(opWait, p, call, 0)
	case "Signal", "Broadcast":
		s.add(opSignal, p, call, 0)
	case "Load":
		s.add(opCheck, p, call, isKeyed|isTry)
	case "Store":
		s.add(opSet, p, call, isKeyed)
	case "LoadOrStore":
		s.add(opCheck, p, call, isKeyed|isTry)
		s.add(opSet, p, call, isKeyed)
	}
}

func (s *scanner) atomicCall(call *ast.CallExpr, fn *types.Func) {
	target := s.Receiver(call.Fun)
	if target.IsZero() {
		target = s.Arg(call, 1)
	}
	p, name := s.place(target), fn.Name()
	switch {
	case strings.HasPrefix(name, "Add"), name == "Inc", name == "Dec", name == "Sub":
		kind := opInc
		if name == "Dec" || name == "Sub" || len(call.Args) > 0 && s.isNegative(call.Args[len(call.Args)-1]) {
			kind = opDec
		}
		s.add(kind, p, call, 0)
	case strings.HasPrefix(name, "Store"):
		s.add(opSet, p, call, 0)
	case strings.Contains(name, "Swap"), name == "CAS":
		if step, ok := ast.Unparen(call.Args[len(call.Args)-1]).(*ast.BinaryExpr); ok && (step.Op == token.ADD || step.Op == token.SUB) {
			s.count(step.X, call, step.Op == token.ADD)
			if last := len(s.ops) - 1; last >= 0 && s.ops[last].node == call {
				s.ops[last].place = p
			}
			return
		}
		s.add(opCheck, p, call, isTry)
		s.add(opSet, p, call, 0)
	}
}

func (b *builder) isNegative(delta ast.Expr) bool {
	if unary, ok := b.Strip(delta).(*ast.UnaryExpr); ok {
		return unary.Op == token.SUB || unary.Op == token.XOR
	}
	value := b.Info.Types[delta].Value
	return value != nil && value.Kind() == constant.Int && constant.Sign(value) < 0
}

// cancellation records call if it is of a context's cancel function.
func (s *scanner) cancellation(call *ast.CallExpr) (found bool) {
	if len(call.Args) > 1 {
		return false
	}
	for _, origin := range s.Trace(s.Ref(call.Fun)).Origins {
		if made, ok := origin.Expr.(*ast.CallExpr); ok && origin.Result == 1 && s.returnsContext(made) {
			s.add(opCancel, place{Expr: made}, call, s.keyed(s.Resolve(call.Fun)))
			found = true
		}
	}
	// Where the function is kept tells whose it is, when it is not this call's own.
	if held := s.measured(call.Fun); held.Var != nil && code.IsNamed(s.TypeOf(call.Fun), "context", "CancelFunc") {
		s.add(opCancel, held, call, s.keyed(held.Expr))
		found = true
	}
	return found
}

func (b *builder) returnsContext(call *ast.CallExpr) bool {
	results, ok := b.TypeOf(call).(*types.Tuple)
	return ok && results.Len() == 2 && code.IsContext(results.At(0).Type())
}
