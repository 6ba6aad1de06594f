package poolkit

import (
	"slices"
	"sort"
)

// A job is overdue once max(leastPatience, patienceFactor × peak backlog) others
// have been served since it came. A backlog with no new arrivals is therefore
// served in strict order.
const (
	leastPatience  = 64
	patienceFactor = 4
)

// A ranking is the backlog of a PriorityQueue: a list for each priority in use.
type ranking struct {
	capacity int
	levels   []level // none is empty; the most urgent is last
	spare    *ranked
	length   int
	peak     int   // the greatest length since the backlog was last empty
	served   int64 // ageing's clock
	noneDue  int64 // no job is overdue before served reaches this
}

type level struct {
	priority    int8
	first, last *ranked
}

type ranked struct {
	job     job
	arrived int64 // ranking.served at the time
	next    *ranked
}

func (r *ranking) push(j job, priority int8) bool {
	if r.length == r.capacity {
		return false
	}
	node := r.spare
	if node == nil {
		node = new(ranked)
	}
	r.spare = node.next
	*node = ranked{job: j, arrived: r.served}

	i := sort.Search(len(r.levels), func(i int) bool { return r.levels[i].priority >= priority })
	if i < len(r.levels) && r.levels[i].priority == priority {
		r.levels[i].last.next = node
		r.levels[i].last = node
	} else {
		r.levels = slices.Insert(r.levels, i, level{priority, node, node})
	}
	r.length++
	r.peak = max(r.peak, r.length)
	return true
}

func (r *ranking) pop() (job, bool) {
	if r.length == 0 {
		return job{}, false
	}
	next := r.nextLevel()
	r.served++
	return r.removeFirst(next), true
}

// nextLevel picks the level of the oldest job if that is overdue, and otherwise
// the most urgent.
func (r *ranking) nextLevel() int {
	urgent := len(r.levels) - 1
	if r.served < r.noneDue {
		return urgent
	}
	oldest := urgent
	for i := urgent - 1; i >= 0; i-- {
		if r.levels[i].first.arrived < r.levels[oldest].first.arrived {
			oldest = i
		}
	}
	r.noneDue = r.levels[oldest].first.arrived + int64(max(leastPatience, patienceFactor*r.peak))
	if r.served < r.noneDue {
		return urgent
	}
	return oldest
}

func (r *ranking) removeFirst(i int) job {
	node := r.levels[i].first
	if r.levels[i].first = node.next; node.next == nil {
		r.levels = slices.Delete(r.levels, i, i+1)
	}
	if r.length--; r.length == 0 {
		r.peak, r.noneDue = 0, 0
	}
	j := node.job
	*node = ranked{next: r.spare}
	r.spare = node
	return j
}

func (r *ranking) evict(priority int8) (job, bool) {
	if r.length == 0 || r.levels[0].priority > priority {
		return job{}, false
	}
	return r.removeFirst(0), true
}

func (r *ranking) len() int { return r.length }

func (r *ranking) drain() []job {
	jobs := make([]job, 0, r.length)
	for j, ok := r.pop(); ok; j, ok = r.pop() {
		jobs = append(jobs, j)
	}
	r.levels, r.spare = nil, nil
	return jobs
}
