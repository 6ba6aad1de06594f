package model

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

var slowPackages = []string{"net", "net/http", "net/rpc", "net/smtp", "io", "os", "os/exec", "bufio", "database/sql", "crypto/tls"}

// unseenOps guesses at a call whose body is out of sight.
func (b *builder) unseenOps(at op) (ops []op) {
	call := at.node.(*ast.CallExpr)
	name, fn := code.CalledName(call), b.Callee(call)
	path := code.PackagePath(fn)
	add := func(kind opKind, p place, flags opFlag) {
		ops = append(ops, op{kind: kind, flags: at.flags | flags, place: p, node: call})
	}
	if receiver := b.Receiver(call.Fun); !receiver.IsZero() && !isStandard(fn) {
		if hasWord(name, giveWords...) {
			add(opRelease, b.place(receiver), isGuessed)
			return ops
		} else if hasWord(name, takeWords...) {
			add(opAcquire, b.place(receiver), isGuessed)
		}
	}
	if fn == nil && len(call.Args) == 0 {
		// release, err := limiter.Acquire(ctx)
		for _, origin := range b.Trace(b.Ref(call.Fun)).Origins {
			if taken, ok := origin.Expr.(*ast.CallExpr); ok && hasWord(code.CalledName(taken), takeWords...) {
				add(opRelease, b.place(b.Receiver(taken.Fun)), isGuessed)
				return ops
			}
		}
	}
	switch {
	case onlyLogs(call) || hasWord(name, "close") || path == "net" && isLocalToSocket(name):
	case fn != nil && hasWord(name, serviceWords...) && (!isStandard(fn) || slices.Contains(slowPackages, path)):
		add(opBlock, place{}, isLooped)
	case path == "time" && name == "Sleep":
		add(opBlock, place{}, isSleep)
	case slices.Contains(slowPackages, path):
		add(opBlock, place{}, 0)
	case isStandard(fn):
	case len(call.Args) > 0 && code.IsContext(b.TypeOf(call.Args[0])), at.is(isLooped):
		add(opBlock, place{}, 0)
	case len(call.Args) > 0 && (fn == nil || b.imports.isFirstParty(fn.Pkg())):
		add(opCall, place{}, 0)
	default:
		add(opCall, place{}, isGuessed)
	}
	return ops
}

// isLocalToSocket reports whether a function of package net only reads an address or sets an option.
func isLocalToSocket(name string) bool {
	return hasWord(firstWord(name), "set", "remote", "local", "split", "join", "parse")
}

// isStandard reports whether fn is of the standard library, whose paths have no domain.
func isStandard(fn *types.Func) bool {
	first, _, _ := strings.Cut(code.PackagePath(fn), "/")
	return fn != nil && (first == "" || slices.Contains(standardRoots, first))
}

var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database debug embed encoding
	errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect regexp runtime slices
	sort strconv strings sync syscall testing text time unicode unique weak`)
