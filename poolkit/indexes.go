package poolkit

import (
	"context"
	"runtime"
	"sync/atomic"
)

// inOrder is how many items of a batch start strictly in order. Only a longer
// batch is split into lanes.
const inOrder = 4096

// indexes is the source of a batch whose items are the numbers below count.
type indexes struct {
	count int
	call  func(ctx context.Context, index int) error
	batch *batch
	lanes []lane
}

// A lane is a range of indexes. Workers that claim from different lanes share no
// cache line, and one whose lane is empty helps with the next.
type lane struct {
	next atomic.Int64
	end  int64
	_    cacheLinePad
}

func (l *lane) unclaimed() int { return int(max(0, l.end-l.next.Load())) }

func (s *indexes) run(ctx context.Context, p *Pool, opts []BatchOption) error {
	s.layOut(p)
	s.batch = newBatch(ctx, p, s, opts)
	s.batch.enlist()
	s.batch.finish()
	return s.batch.result(!s.exhausted())
}

// layOut makes a first lane that all workers share, and splits the rest.
func (s *indexes) layOut(p *Pool) {
	split, rest := 0, int64(s.count-inOrder)
	if rest > 0 {
		p.mu.Lock()
		split = min(p.max, 4*runtime.GOMAXPROCS(0))
		p.mu.Unlock()
	}
	s.lanes = make([]lane, 1+split)
	s.lanes[0].end = int64(min(s.count, inOrder))
	for i := 1; i <= split; i++ {
		s.lanes[i].next.Store(s.lanes[i-1].end)
		s.lanes[i].end = inOrder + rest*int64(i)/int64(split)
	}
}

func (s *indexes) unclaimed() int {
	n := 0
	for i := range s.lanes {
		n += s.lanes[i].unclaimed()
	}
	return n
}

func (s *indexes) exhausted() bool { return s.unclaimed() == 0 }

// eachUnclaimed is for a batch that has finished.
func (s *indexes) eachUnclaimed(f func(index int)) {
	for i := range s.lanes {
		for l, index := &s.lanes[i], s.lanes[i].next.Load(); index < l.end; index++ {
			f(int(index))
		}
	}
}

func (s *indexes) runNext(r *runner) bool {
	h := r.binding.host
	for {
		l := &s.lanes[r.lane]
		if claimed := l.next.Add(1) - 1; claimed < l.end {
			i, ctx := int(claimed), r.newContext()
			h.perform(ctx, s.batch.queuedAt,
				func() error { return s.call(ctx, i) },
				func(err error) { s.batch.fail(i, err) })
			return true
		}
		if r.emptyLanes++; r.emptyLanes >= len(s.lanes) {
			return false
		}
		r.lane = 1 + (h.id+r.emptyLanes)%(len(s.lanes)-1)
	}
}
