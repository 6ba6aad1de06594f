package model

import (
	"go/ast"
	"slices"
)

// An opKind is something that code does to a place.
type opKind uint8

const (
	opSend opKind = iota + 1
	opRecv
	opClose
	opAcquire
	opRelease
	opLock
	opUnlock
	opInc
	opDec
	opPush     // adds to a slice, map or container
	opPop      // removes from one
	opSet      // gives a flag a value
	opCompare  // compares a number or a length with a bound
	opCheck    // tests a flag
	opDone     // of a wait group
	opWait     // for a group, a pool or a condition variable
	opSignal   // of a condition variable
	opCancel   // of a context
	opStop     // calls a method that ends its receiver
	opPace     // waits for a rate limiter
	opDeadline // gives its work a time limit
	opLabel    // names the goroutine
	opBlock    // does something slow that has no place: I/O, sleep, an unknown call
	opInvoke   // calls its place, a parameter
	opCall     // calls a function of which nothing more is known
)

// An opFlag qualifies an op.
type opFlag uint32

const (
	isDeferred opFlag = 1 << iota
	isTry             // may fail, and says so in a result
	isPolled          // a case of a select with a default
	isSelected        // a case of a select with other cases
	isPaired          // the function that takes also gives back
	isLent            // the function that takes starts a goroutine which gives back
	isLooped          // in a loop that runs until something ends it
	isKeyed           // on one key of a map
	isTimer           // a receive from a timer or a ticker
	isSleep           // a call of time.Sleep
	isAwaited         // a comparison that holds the code back while it is true
	isDecisive        // a test on which the result of its function hangs
	isGuessed         // known by its name alone
	isEarly           // slow work follows it
	isStreamed        // a send that the goroutine makes again and again
	isNudge           // a polled send, in a thin function that does nothing else that takes time
	isHandOff         // such a send that nothing but a receiver can end
	isGuard           // of a function in another package, which turns away a second caller
	isReady           // a signal that the goroutine has begun, not that it ends
)

// An op is one thing that a function does, itself or through a call.
type op struct {
	kind  opKind
	flags opFlag
	depth uint8 // calls between the function and the operation
	place place
	node  ast.Node // in the function: the operation, or the call that leads to it
	bound ast.Expr // of a comparison
}

func (o op) is(flags opFlag) bool { return o.flags&flags != 0 }

func (o op) isAny(kinds ...opKind) bool { return slices.Contains(kinds, o.kind) }

// isState reports whether o is on a flag, a counter or a container, as most ops are.
func (o op) isState() bool { return o.isAny(opInc, opDec, opSet, opCheck, opCompare, opPush, opPop) }

// rank orders ops by how much they are worth keeping, where there are too many.
func (o op) rank() uint8 {
	if o.isState() {
		return o.depth + deepestOp + 1
	}
	return o.depth
}

// opposite returns what gives back a token that kind takes, or zero.
func (kind opKind) opposite() opKind {
	switch kind {
	case opSend:
		return opRecv
	case opRecv:
		return opSend
	case opAcquire:
		return opRelease
	case opLock:
		return opUnlock
	case opInc:
		return opDec
	case opDec:
		return opInc
	case opPush:
		return opPop
	case opPop:
		return opPush
	}
	return 0
}

// isOn reports whether o acts on p. State goes by name, unless it is reached through a pointer.
func (b *builder) isOn(o op, p place) bool {
	if o.isState() && !isPointerParam(o.place.Var) && !isPointerParam(p.Var) {
		return o.place.Var != nil && o.place.Var == p.Var || o.place.key != "" && o.place.key == p.key
	}
	return b.same(o.place, p)
}

// on returns the ops of the given kinds that act on p.
func (b *builder) on(ops []op, p place, kinds ...opKind) (found []op) {
	for i := range ops {
		if slices.Contains(kinds, ops[i].kind) && b.isOn(ops[i], p) {
			found = append(found, ops[i])
		}
	}
	return found
}

func (b *builder) has(ops []op, p place, kinds ...opKind) bool {
	for i := range ops {
		if slices.Contains(kinds, ops[i].kind) && b.isOn(ops[i], p) {
			return true
		}
	}
	return false
}

func hasKind(ops []op, kinds ...opKind) bool {
	return slices.ContainsFunc(ops, func(o op) bool { return o.isAny(kinds...) })
}
