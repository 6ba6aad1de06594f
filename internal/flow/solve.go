package flow

// Solve carries a state forward from the entry until nothing changes, and
// returns the state before each step. across gives the state on the way to
// step.Next[edge], and join merges two paths. A state may grow only a bounded
// number of times, which keeps the work linear.
func Solve[S comparable](g *Graph, entry S, across func(step *Step, edge int, before S) S, join func(a, b S) S) map[*Step]S {
	before := make(map[*Step]S, 2*len(g.spans))
	before[g.Entry] = entry
	for queue := []*Step{g.Entry}; len(queue) > 0; queue = queue[1:] {
		step := queue[0]
		for edge, next := range step.Next {
			state := across(step, edge, before[step])
			old, seen := before[next]
			if seen {
				state = join(old, state)
			}
			if !seen || state != old {
				before[next] = state
				queue = append(queue, next)
			}
		}
	}
	return before
}

// Searchable reports whether the graph is small enough that no search of it is
// cut short, so that finding nothing is proof.
func (g *Graph) Searchable() bool { return g.steps < farthest }
