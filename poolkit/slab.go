package poolkit

// largestSlab leaves room in 2 KB for the allocator's header.
const largestSlab = 127

// A slab allocates the contexts of successive batch items together. None is used
// twice, because an item may keep its context, which must then stay ended.
type slab struct {
	binding  *binding
	contexts []taskContext
	used     int
}

func (s *slab) newContext() *taskContext {
	if s.used == len(s.contexts) {
		s.contexts, s.used = make([]taskContext, min(2*s.used+1, largestSlab)), 0
	}
	ctx := &s.contexts[s.used]
	ctx.binding = s.binding
	s.used++
	return ctx
}
