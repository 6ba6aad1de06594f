// Package lanes runs the tasks that share a key in order.
package lanes

// Router is used from one goroutine.
type Router struct {
	lanes [16]chan func()
}

// New returns a Router.
func New() *Router {
	r := &Router{}
	for i := range r.lanes {
		r.lanes[i] = make(chan func(), 8)
		go drain(r.lanes[i])
	}
	return r
}

// Do runs task after the earlier tasks of key.
func (r *Router) Do(key string, task func()) {
	var sum uint
	for _, c := range key {
		sum = sum*31 + uint(c)
	}
	r.lanes[sum%uint(len(r.lanes))] <- task
}

// Close ends the lanes.
func (r *Router) Close() {
	for _, lane := range r.lanes {
		close(lane)
	}
}

func drain(lane <-chan func()) {
	for task := range lane {
		task()
	}
}
