// Package lanes runs the tasks that share a key in order.
package lanes

// Router is used from one goroutine.
type Router struct {
	lanes map[string]chan func()
}

// New returns a Router.
func New() *Router {
	return &Router{lanes: map[string]chan func(){}}
}

// Do runs task after the earlier tasks of key.
func (r *Router) Do(key string, task func()) {
	lane, ok := r.lanes[key]
	if !ok {
		lane = make(chan func(), 8)
		r.lanes[key] = lane
		go drain(lane) // fault: unboundedgo
	}
	lane <- task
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
