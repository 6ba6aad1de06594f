package flow

import "go/ast"

// farthest bounds one search, so that a huge function with many searches stays
// linear. A search that is cut short reports what it has seen.
const farthest = 1200

// A Test picks out steps.
type Test func(*Step) bool

// Never picks no step.
func Never(*Step) bool { return false }

// Returns picks the steps that leave the function.
func Returns(s *Step) bool { return s.Return() != nil }

// Is picks one step.
func Is(step *Step) Test { return func(s *Step) bool { return s == step } }

// Outside picks the steps that are not part of loop. For nil it picks none.
func Outside(loop ast.Stmt) Test {
	if loop == nil {
		return Never
	}
	pos, end := loop.Pos(), loop.End()
	if counted, ok := loop.(*ast.ForStmt); ok && counted.Init != nil {
		pos = counted.Init.End()
	}
	return func(s *Step) bool {
		var node ast.Node = s.Loop
		if s.Node != nil {
			node = s.Node
		}
		return s.Loop != loop && node != nil && (node.Pos() < pos || node.Pos() >= end)
	}
}

// Or picks what either test picks.
func (t Test) Or(other Test) Test { return func(s *Step) bool { return t(s) || other(s) } }

// Find returns the nearest step after from that goal picks, on a path with no
// step that barrier picks, or nil.
func Find(from *Step, goal, barrier Test) *Step {
	return search(from, func(s *Step) []*Step { return s.Next }, goal, barrier)
}

// MayFind is like Find, but also says yes if the search is cut short.
func MayFind(from *Step, goal, barrier Test) bool {
	seen := 0
	return Find(from, func(s *Step) bool {
		seen++
		return goal(s) || seen >= farthest-1
	}, barrier) != nil
}

// FindBefore is Find against the flow.
func FindBefore(from *Step, goal, barrier Test) *Step {
	return search(from, func(s *Step) []*Step { return s.Prev }, goal, barrier)
}

func search(from *Step, edges func(*Step) []*Step, goal, barrier Test) *Step {
	var seen stepSet
	queue := append(make([]*Step, 0, 64), from)
	for i := 0; i < len(queue) && i < farthest; i++ {
		for _, step := range edges(queue[i]) {
			if seen.has(step) {
				continue
			}
			seen.add(step)
			if barrier(step) {
				continue
			}
			if goal(step) {
				return step
			}
			queue = append(queue, step)
		}
	}
	return nil
}

// An Approach is the set of paths that lead from the head of a round, or of the
// function, to one step.
type Approach struct {
	head, target *Step
	steps        stepSet
}

// Approach returns the paths from the head of loop (nil: the entry) to target.
func (g *Graph) Approach(loop ast.Stmt, target *Step) *Approach {
	a := &Approach{head: g.Head(loop), target: target}
	a.steps.add(target)
	search(target, a.back, func(s *Step) bool {
		a.steps.add(s)
		return false
	}, Never)
	return a
}

func (a *Approach) back(s *Step) []*Step {
	if s == a.head {
		return nil
	}
	return s.Prev
}

// Has reports whether some path passes step.
func (a *Approach) Has(step *Step) bool { return a.steps.has(step) }

// Always reports whether every path passes a step that test picks.
func (a *Approach) Always(test Test) bool {
	return test(a.target) || a.target != a.head && search(a.target, a.back, Is(a.head), test) == nil
}

// Decides reports whether step is a condition with one outcome that leads to the
// target, and one that gives up the round or starts it again.
func (a *Approach) Decides(step *Step) bool {
	if !a.steps.has(step) || len(step.Next) != 2 {
		return false
	}
	leads := func(s *Step) bool { return a.steps.has(s) && s != a.head }
	return leads(step.Next[0]) != leads(step.Next[1])
}

// A stepSet is a set of the steps of one graph.
type stepSet []uint64

func (set stepSet) has(s *Step) bool {
	return s != nil && s.index/64 < len(set) && set[s.index/64]&(1<<(s.index%64)) != 0
}

func (set *stepSet) add(s *Step) {
	if missing := s.index/64 + 1 - len(*set); missing > 0 {
		*set = append(*set, make(stepSet, missing)...)
	}
	(*set)[s.index/64] |= 1 << (s.index % 64)
}
