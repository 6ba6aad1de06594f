package model

// replacement finds a start, or a task, that first ends the goroutine which it takes over from.
func (r *round) replacement() *Limit {
	for _, stop := range r.start.task.ops {
		if stop.kind == opCancel && !stop.is(isKeyed|isDeferred) && r.has(r.start.task.ops, stop.place, opSet) {
			return &Limit{Kind: Flag, Name: stop.place.String(), place: stop.place}
		}
	}
	for _, stop := range r.ops {
		if !stop.isAny(opClose, opCancel, opStop) || stop.is(isKeyed) || !r.precedes(stop) || r.keyed(stop.place.Expr) != 0 || r.isRanged(stop.place.root) || r.madeIn(stop.place, r.scope) {
			continue
		}
		if r.ends(stop) && (stop.kind != opStop || r.isReplaced(stop.place, r.scope)) && r.approach.Always(r.stepsOf([]op{stop})) {
			return &Limit{Kind: Flag, Name: stop.place.String(), place: stop.place}
		}
	}
	return nil
}
