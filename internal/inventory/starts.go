package inventory

import (
	"cmp"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/advice"
	"github.com/poolvet/poolvet/internal/code"
	"github.com/poolvet/poolvet/internal/model"
)

func (l lister) start(s *model.Start) Item {
	item := Item{Kind: Start, Name: l.taskName(s), Label: l.taskLabel(s), Sites: []token.Pos{s.Node.Pos()}}
	switch s.Verdict {
	case model.Unbounded, model.FanOut:
		item.Growth, item.Bound = l.growing(s)
		item.Reason = advice.Cause(s)
	case model.Pooled:
		l.pooled(&item, s)
	case model.Lone:
		item.Growth, item.Bound, item.Value, item.Reason = Single, "1", 1, lone(s)
		if s.Limit != nil && l.Lanes(s.Limit) != nil {
			item.Growth, item.Bound, item.Value = Bounded, "len("+code.Text(l.Lanes(s.Limit))+")", 0
		}
	}
	if repeater := s.Repeater(); repeater != nil && item.Growth > Input {
		item.Reason += "; the call at " + l.Where(repeater.Node) + " repeats it"
	}
	return item
}

// growing returns the bound of a start that nothing holds.
func (l lister) growing(s *model.Start) (Growth, string) {
	if s.Verdict == model.Unbounded {
		return Unbounded, "unbounded per " + s.Repeat.Unit
	}
	return Input, product(l.factors(s))
}

func lone(s *model.Start) string {
	switch {
	case s.Limit != nil && s.Limit.Kind == model.Flag:
		return "one at a time, behind " + s.Limit.Name
	case s.Func == nil:
		return "started once, with the package"
	case !s.Outlives:
		return perCall(s) + ", and taken to end with it"
	case s.IsLasting():
		return "long-lived, " + perCall(s)
	}
	return perCall(s)
}

func perCall(s *model.Start) string {
	if s.Func == nil || s.Func.RunsOnce() {
		return "started once"
	}
	return "for each call of " + funcName(s.Func)
}

// funcName names f beside an item, which gives the declared function in full.
func funcName(f *code.Func) string {
	if f.Obj == nil {
		return "the func around it"
	}
	return f.Obj.Name()
}

// factors returns the numbers that multiply s.
func (l lister) factors(s *model.Start) (counts []string) {
	for _, r := range s.Factors() {
		collection, isCollection := strings.CutPrefix(r.Source, "of ")
		switch length := "len(" + collection + ")"; {
		case r.Frequency == model.Fixed:
			counts = append(counts, r.Source)
		case isCollection && l.evaluate(length, s).Type != nil:
			counts = append(counts, length)
		default:
			counts = append(counts, "one per "+r.String())
		}
	}
	return counts
}

// evaluate returns what expr would be if it were written at s: nothing, if it means nothing there.
func (l lister) evaluate(expr string, s *model.Start) types.TypeAndValue {
	result, err := types.Eval(l.Code.Fset, l.Code.Types, s.Node.Pos(), expr)
	if err != nil {
		return types.TypeAndValue{}
	}
	return result
}

func product(factors []string) string {
	for i, factor := range factors {
		if len(factors) > 1 && strings.Contains(factor, " ") {
			factors[i] = "(" + factor + ")"
		}
	}
	return strings.Join(factors, " * ")
}

func (l lister) pooled(item *Item, s *model.Start) {
	item.Growth = Bounded
	if s.Limit != nil && s.Limit.Kind == model.Flag {
		item.Bound, item.Reason = product(l.factors(s)), "one set at a time, behind "+s.Limit.Name+advice.Route(s)
		return
	}
	if s.Limit == nil {
		item.Bound, item.Reason = product(l.factors(s)), "a fixed count, "+perCall(s)+advice.Route(s)
		if s.Repeat.Frequency == model.Once {
			item.Bound, item.Reason = notInSight, "a fixed count of calls of "+funcName(s.Func)
			return
		}
		if n := l.evaluate(item.Bound, s).Value; n != nil && !s.IsCall() {
			item.Value, _ = constant.Int64Val(constant.ToInt(n))
		}
		return
	}
	l.limited(item, s)
	if s.Limit.IsLocal() {
		item.Reason += ", " + perCall(s)
	}
	if counts := l.factors(s); len(counts) > 0 && s.Limit.Kind != model.InPool && s.Limit.Kind != model.Declared {
		item.Growth, item.Bound, item.Value = Bounded, product(append(counts, item.Bound)), 0
	}
	item.Reason += advice.Route(s)
}

var limitReasons = map[model.LimitKind]string{
	model.Token:    "takes NAME before it starts",
	model.Counter:  "taken to be held by the check of NAME before it",
	model.Batch:    "waits for NAME after each batch",
	model.InPool:   "runs on NAME",
	model.Listener: "NAME limits its connections",
	model.Prefetch: "NAME limits the messages that are not yet acknowledged",
}

func (l lister) limited(item *Item, s *model.Start) {
	limit := s.Limit
	name := cmp.Or(limit.Name, "a pool")
	if limit.Name == "" && s.Lib != nil {
		name = "the pool behind " + s.Lib.Name()
	}
	item.Reason = strings.ReplaceAll(limitReasons[limit.Kind], "NAME", name)
	switch {
	case limit.Kind == model.Declared:
		item.Bound, item.Reason = "declared", cmp.Or(l.vouched(s.Node), "//poolvet:bounded on its caller")
	case limit.Kind == model.InPool && (len(s.Pools) > 1 || len(s.Pools) == 1 && s.Pools[0].Resizer != nil):
		item.Bound = "the limit of " + name
	case limit.IsWeighed:
		item.Bound, item.Reason = "the limit of "+name, "takes a weight of "+name+" before it starts"
	case limit.Size != nil && l.readsAt(limit.Size, s):
		l.boundBy(item, limit.Size)
		if limit.Kind == model.InPool && len(s.Pools) == 1 {
			timesShards(item, s.Pools[0])
		}
		if slices.ContainsFunc(s.Pools, func(p *model.Pool) bool { return p.Workers.Excess == model.InputSized }) {
			item.Growth = Input
		}
	case limit.Kind == model.InPool && len(s.Pools) == 1 && l.presetWorkers(s.Pools[0].Workers) != "":
		item.Bound = l.presetWorkers(s.Pools[0].Workers)
	case limit.IsChannel():
		item.Bound = "cap(" + name + ")"
	default:
		item.Bound = "the limit of " + name
	}
}

// readsAt reports whether size says something at s. Another function's variable
// does not, nor the zero that a count of free places is compared with.
func (l lister) readsAt(size ast.Expr, s *model.Start) bool {
	if n, known := l.Code.Int(size); known {
		return n > 0
	}
	_, isName := l.Code.Strip(size).(*ast.Ident)
	return !isName || !code.IsLocal(l.Code.Ref(size).Var) || s.Func != nil && code.Within(size, s.Func.Outermost().Node)
}
