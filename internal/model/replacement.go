package model

// replacement finds a start, or a task, that first ends the goroutine which it takes over from.
func (r *round) replacement() *Limit {
	for _, stop := range r.start.task.ops {
		if stop.kind == opCancel && !stop.is(isKeyed|isDeferred) && r.has(r.start.task.ops, stop.place, opSet) {
			return flagOf(stop)
		}
	}
	for _, stop := range r.ops {
		if !stop.isAny(opClose, opCancel, opStop) || stop.is(isKeyed) || !r.precedes(stop) || r.keyed(stop.place.Expr) != 0 || !r.isShared(stop.place) {
			continue
		}
		if r.ends(stop) && (stop.kind != opStop || r.isReplaced(stop.place, r.scope)) && r.approach.Always(r.stepsOf([]op{stop})) {
			return flagOf(stop)
		}
	}
	return nil
}
