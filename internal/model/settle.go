package model

import (
	"go/ast"
	"slices"
)

// settle gives each place at most one verdict: the worst that any caller leads to.
func (b *builder) settle() {
	for _, s := range b.Starts {
		if s.Verdict == Lone && b.isOnlyPooled(s, 0) {
			s.Verdict, s.Limit = Pooled, s.derived[0].Limit
		}
	}
	for _, s := range b.calls {
		switch site := s.site; {
		case site == nil:
		case site != s && s.Verdict > max(site.Verdict, Lone):
			site.Verdict, site.Repeat, site.Flaw, site.Limit = s.Verdict, s.Repeat, s.Flaw, nil
		case site != s && site.Verdict == Pooled && site.Repeat.Frequency == Once && s.Repeat.Frequency == Fixed:
			site.Repeat, site.Outlives = s.Repeat, s.Outlives
		}
	}
	shown := map[ast.Node]int{}
	for i, s := range b.Starts {
		shown[s.Node] = i
	}
	loggers := map[string]bool{}
	for _, s := range b.calls {
		if s.site != s || s.Verdict == Lone {
			continue
		}
		// A logger that starts goroutines has one fault, not one for each line that logs.
		if call, ok := s.Node.(*ast.CallExpr); ok && s.Verdict > Lone && onlyLogs(call) {
			if loggers[s.leak.where] {
				continue
			}
			loggers[s.leak.where] = true
		}
		if i, ok := shown[s.Node]; !ok {
			shown[s.Node] = len(b.Starts)
			b.Starts = append(b.Starts, s)
		} else if other := b.Starts[i]; s.Verdict > max(other.Verdict, Lone) && (other.IsCall() || len(other.Pools) == 0) {
			b.Starts[i] = s
		} else if s.Verdict > Lone && other.Verdict <= Lone {
			shown[s.Node] = len(b.Starts)
			b.Starts = append(b.Starts, s)
		}
	}
	slices.SortStableFunc(b.Starts, func(x, y *Start) int { return b.compare(x.Node, y.Node) })
}

// isOnlyPooled reports whether s is a piece of a pool that its callers complete:
// they take its token, or start a fixed number of it.
func (b *builder) isOnlyPooled(s *Start, depth int) bool {
	const farthestCaller = 3
	if s.Verdict != Lone || len(s.derived) == 0 || depth > farthestCaller {
		return s.Verdict == Pooled
	}
	holdsToken := func(d *Start) bool { return d.Verdict == Pooled && d.Limit != nil && d.Limit.Kind == Token }
	if _, all := b.Callers(s.Func); !all || s.task.launches() != nil {
		// Other callers may exist, but a goroutine that returns a token was written for those that take one.
		return slices.ContainsFunc(s.derived, holdsToken) && !slices.ContainsFunc(s.derived, func(d *Start) bool { return d.Verdict > Lone }) &&
			(s.task.launches() == nil || hasKind(s.task.ops, opCall, opBlock, opRecv, opRelease) || len(s.task.ops) > 1 && !hasKind(s.task.ops, opDone))
	}
	return !slices.ContainsFunc(s.derived, func(d *Start) bool { return !b.isOnlyPooled(d, depth+1) })
}

// Growing returns the starts with a verdict of growth that no pool answers for.
func (m *Model) Growing(verdict Verdict) (starts []*Start) {
	for _, s := range m.Starts {
		if s.Verdict == verdict && !s.IsBlamedOnPool() && !s.IsForeignSubmit() {
			starts = append(starts, s)
		}
	}
	return starts
}
