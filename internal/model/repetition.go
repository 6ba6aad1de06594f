package model

import (
	"go/ast"
	"go/types"
	"strings"

	"github.com/poolvet/poolvet/internal/catalog"
	"github.com/poolvet/poolvet/internal/code"
)

// A Frequency is how often something is repeated. Later ones are worse.
type Frequency uint8

// The frequencies.
const (
	Once Frequency = iota
	Fixed
	PerElement
	PerEvent
)

// The units of repetition that are weighed or remedied in a way of their own.
const (
	Connection = "connection"
	Element    = "element"
	Line       = "line"
	Message    = "message"
	Recursion  = "recursive call"
	Request    = "request"
	Round      = "round"
	Signal     = "signal"
	Tick       = "tick"
)

// A Repetition is what makes something run again.
type Repetition struct {
	Frequency Frequency
	Unit      string // such as Connection
	Source    string // such as "from ln.Accept"; for a fixed count, the count
	// Presumed is set for events that may be few, such as those of a channel that load is not seen to fill.
	Presumed bool
}

// String completes "one goroutine per".
func (r Repetition) String() string { return r.Unit + " " + r.Source }

// isPause reports whether all that paces the loop is a sleep, as in one that retries or restarts.
func (r Repetition) isPause() bool { return r.Unit == Tick && strings.HasSuffix(r.Source, "Sleep") }

// worse returns the worse of two repetitions, and r if they are equal.
func (r Repetition) worse(other Repetition) Repetition {
	if other.Frequency > r.Frequency {
		return other
	}
	return r
}

func perEvent(unit, source string) Repetition {
	return Repetition{Frequency: PerEvent, Unit: unit, Source: source}
}

func perItem(unit, source string) Repetition {
	return Repetition{Frequency: PerElement, Unit: unit, Source: source}
}

func perElement(input ast.Expr) Repetition {
	return perItem(Element, "of "+code.Text(input))
}

// repetition says what drives loop, as far as node inside it is concerned.
func (b *builder) repetition(loop ast.Stmt, node ast.Node) Repetition {
	count := b.count(loop)
	switch {
	case count == nil:
		return b.driver(loop.(*ast.ForStmt), node)
	case code.IsChan(b.TypeOf(count)) && b.isClosedBefore(loop, count):
		if size, _ := b.capacity(b.placeOf(count)); b.inputOf(size) != nil {
			return perElement(b.inputOf(size))
		}
		return Repetition{Frequency: Fixed, Source: "cap(" + code.Text(count) + ")"}
	case code.IsChan(b.TypeOf(count)):
		return b.supplied(count, loop)
	case code.IsFunc(b.TypeOf(count)) && !b.hasRole(b.Strip(count), catalog.View):
		for _, c := range b.callees(count) {
			if r := b.paramUse(c, 1).Repeat; r.Frequency == PerEvent && r.Unit != Round {
				return perEvent(r.Unit, "from "+code.Text(count))
			} else if r.Frequency == Fixed {
				return r
			}
		}
		return perElement(count)
	}
	if input := (&sizer{builder: b}).input(loop, count); input != nil {
		return perElement(input)
	}
	return Repetition{Frequency: Fixed, Source: b.countText(count)}
}

func (b *builder) countText(count ast.Expr) string {
	if code.IsBasic(b.TypeOf(count), types.IsInteger) {
		return code.Text(count)
	}
	return "len(" + code.Text(count) + ")"
}
