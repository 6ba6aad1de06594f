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

// run returns when no item runs and none will start.
func (s *indexes) run(ctx context.Context, p *Pool, keepGoing bool) {
	s.layOut(p)
	s.batch = newBatch(ctx, p, s, keepGoing)
	s.batch.enlist()
	s.batch.finish()
}

func (s *indexes) result() error { return s.batch.result(!s.exhausted()) }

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

// A cursor is one runner's place in the lanes.
type cursor struct {
	lane       *lane
	emptyLanes int
	index      int // the one that it claimed last
	slab       slab
}

func (s *indexes) runItems(r runner) {
	c := cursor{lane: &s.lanes[0], slab: slab{binding: &binding{submitter: s.batch.ctx, host: r.host}}}
	for s.runUntilFailure(&r, &c) {
	}
}

// runUntilFailure reports whether it stopped at an item that failed. The items
// share one attempt, which spares each a deferred call.
func (s *indexes) runUntilFailure(r *runner, c *cursor) (failed bool) {
	h := r.host
	fail := func(err error) {
		failed = true
		s.batch.fail(c.index, err)
	}
	var a attempt
	defer a.report(fail)
	for a.err == nil && r.goesOn() && (c.claim() || s.changeLane(c, h.id)) {
		if ctx := c.slab.newContext(); h.observed {
			h.observe(ctx, s.batch.queuedAt, func() error { return s.call(ctx, c.index) }, fail)
		} else {
			a = h.begin(ctx)
			err := s.call(ctx, c.index)
			ctx.end() // here the call is direct, unlike in a.end
			a.record(err)
		}
	}
	return false
}

func (c *cursor) claim() bool {
	claimed := c.lane.next.Add(1) - 1
	c.index = int(claimed)
	return claimed < c.lane.end
}

// changeLane claims from the next lane that is not empty. Each worker goes round
// them from a place of its own.
func (s *indexes) changeLane(c *cursor, worker int) bool {
	for split := s.lanes[1:]; c.emptyLanes < len(split); c.emptyLanes++ {
		if c.lane = &split[(worker+c.emptyLanes)%len(split)]; c.claim() {
			return true
		}
	}
	return false
}
