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
	spare    *page
	length   int
	peak     int   // the greatest length since the backlog was last empty
	served   int64 // ageing's clock
	noneDue  int64 // no job is overdue before served reaches this
}

// A level holds the jobs of one priority, from first.jobs[head] to just before
// last.jobs[tail].
type level struct {
	priority    int8
	first, last *page
	head, tail  int
}

func (l *level) oldest() *ranked { return &l.first.jobs[l.head] }

// A page keeps successive jobs together, so that they reach another core sooner.
type page struct {
	jobs [pageSize]ranked
	next *page
}

const pageSize = 15 // with next, they fit in 512 bytes

type ranked struct {
	job     job
	arrived int64 // ranking.served at the time
}

func (r *ranking) push(j job, priority int8) bool {
	if r.length == r.capacity {
		return false
	}
	i := sort.Search(len(r.levels), func(i int) bool { return r.levels[i].priority >= priority })
	if i == len(r.levels) || r.levels[i].priority != priority {
		only := r.newPage()
		r.levels = slices.Insert(r.levels, i, level{priority: priority, first: only, last: only})
	}
	l := &r.levels[i]
	if l.tail == pageSize {
		l.last.next = r.newPage()
		l.last, l.tail = l.last.next, 0
	}
	l.last.jobs[l.tail] = ranked{j, r.served}
	l.tail++
	r.length++
	r.peak = max(r.peak, r.length)
	return true
}

func (r *ranking) newPage() *page {
	p := r.spare
	if p == nil {
		return new(page)
	}
	r.spare, p.next = p.next, nil
	return p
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
		if r.levels[i].oldest().arrived < r.levels[oldest].oldest().arrived {
			oldest = i
		}
	}
	r.noneDue = r.levels[oldest].oldest().arrived + int64(max(leastPatience, patienceFactor*r.peak))
	if r.served < r.noneDue {
		return urgent
	}
	return oldest
}

func (r *ranking) removeFirst(i int) job {
	l := &r.levels[i]
	j := l.oldest().job
	l.oldest().job = job{}
	if l.head++; l.head == pageSize || l.first == l.last && l.head == l.tail {
		used := l.first
		if l.first, l.head = used.next, 0; l.first == nil {
			r.levels = slices.Delete(r.levels, i, i+1)
		}
		used.next, r.spare = r.spare, used
	}
	if r.length--; r.length == 0 {
		r.peak, r.noneDue = 0, 0
	}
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
