package poolkit

// largestContextSlab leaves room in 2 KB for the allocator's header.
const largestContextSlab = 127

// A runner performs items of one batch on one host.
type runner struct {
	batch    *batch
	binding  binding
	contexts []taskContext // unused ones, allocated together
	slabSize int

	lane, emptyLanes int // its place in indexes
}

func (b *batch) newRunner(h *host) *runner {
	return &runner{batch: b, binding: binding{submitter: b.ctx, host: h}}
}

// newContext returns the context for one item.
func (r *runner) newContext() *taskContext {
	if len(r.contexts) == 0 {
		r.slabSize = min(max(1, 2*r.slabSize), largestContextSlab)
		r.contexts = make([]taskContext, r.slabSize)
	}
	ctx := &r.contexts[0]
	r.contexts = r.contexts[1:]
	ctx.binding = &r.binding
	return ctx
}
