// Package limiters holds the ways to bound goroutines, and the ways to seem to.
package limiters

import (
	"context"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"
)

type Work func(string)

func Channel(in <-chan string, slots chan int, work Work) {
	for message := range in {
		slots <- 1
		go func() {
			work(message)
			<-slots
		}()
	}
}

func EitherBranch(in <-chan string, urgent bool, work Work) {
	slots := make(chan struct{}, 4)
	for message := range in {
		if urgent {
			slots <- struct{}{}
		} else {
			select {
			case slots <- struct{}{}:
			default:
				continue
			}
		}
		go func() {
			defer func() { <-slots }()
			work(message)
		}()
	}
}

func Weighted(ctx context.Context, in <-chan string, sem *semaphore.Weighted, work Work) {
	for message := range in {
		if ok := sem.TryAcquire(1); !ok {
			work(message)
			continue
		}
		go func() {
			defer sem.Release(1)
			work(message)
		}()
	}
}

type buffers struct{ spare chan []byte }

func (b *buffers) borrow() []byte      { return <-b.spare }
func (b *buffers) giveBack(buf []byte) { b.spare <- buf }

func Borrowed(in <-chan string, b *buffers, fill func([]byte)) {
	for range in {
		buf := b.borrow()
		go func() {
			defer b.giveBack(buf)
			fill(buf)
		}()
	}
}

type Gate interface {
	Acquire() bool
	Release()
}

func Unseen(in <-chan string, gate Gate, work Work) {
	for message := range in {
		if gate.Acquire() {
			go func() {
				defer gate.Release()
				work(message)
			}()
		}
	}
}

type Runner struct {
	mu          sync.Mutex
	room        *sync.Cond
	live, limit int
	active      atomic.Int32
}

func (r *Runner) Try(task func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.live >= r.limit {
		return false
	}
	r.live++
	go r.run(task)
	return true
}

func (r *Runner) Wait(task func()) {
	r.mu.Lock()
	for r.live >= r.limit {
		r.room.Wait()
	}
	r.live++
	r.mu.Unlock()
	go r.run(task)
}

func (r *Runner) run(task func()) {
	task()
	r.mu.Lock()
	r.live--
	r.mu.Unlock()
	r.room.Signal()
}

func (r *Runner) Swapped(in <-chan string, work Work) {
	for message := range in {
		n := r.active.Load()
		if n >= 8 || !r.active.CompareAndSwap(n, n+1) {
			continue
		}
		go func() {
			defer r.active.Add(-1)
			work(message)
		}()
	}
}

func Dispatcher(in <-chan string, work Work) {
	done, active := make(chan struct{}), 0
	for {
		var next <-chan string
		if active < 8 {
			next = in
		}
		select {
		case message := <-next:
			active++
			go func() {
				work(message)
				done <- struct{}{}
			}()
		case <-done:
			active--
		}
	}
}

func FreeList(todo []string, work Work) {
	spare, done := []int{0, 1, 2}, make(chan int)
	for len(todo) > 0 {
		for len(spare) > 0 && len(todo) > 0 {
			id, item := spare[0], todo[0]
			spare, todo = spare[1:], todo[1:]
			go func() {
				work(item)
				done <- id
			}()
		}
		spare = append(spare, <-done)
	}
}

func CallerHolds(ctx context.Context, in <-chan string, work Work) {
	sem := semaphore.NewWeighted(4)
	for message := range in {
		if sem.Acquire(ctx, 1) != nil {
			return
		}
		load(message, work, func() { sem.Release(1) })
	}
}

func load(message string, work Work, done func()) {
	go func() {
		defer done()
		work(message)
	}()
}

func InOrder(in <-chan string, pending chan<- chan string, render func(string) string) {
	for message := range in {
		result := make(chan string, 1)
		pending <- result
		go func() { result <- render(message) }()
	}
}

func Resized(sizes <-chan int, work func(chan struct{})) {
	var running []chan struct{}
	for want := range sizes {
		for range want - len(running) {
			quit := make(chan struct{})
			running = append(running, quit)
			go func() { work(quit) }()
		}
	}
}

type Quota interface {
	Open() (interface{ Done() }, error)
}

func Permitted(in <-chan string, quota Quota, work Work) {
	for message := range in {
		permit, err := quota.Open()
		if err != nil {
			continue
		}
		go func() {
			defer permit.Done()
			work(message)
		}()
	}
}

type Dialer struct {
	halfOpen, maxHalfOpen int
}

func (d *Dialer) Opened() { d.halfOpen++ }

// Gauged tests a count that is kept elsewhere.
func (d *Dialer) Gauged(in <-chan string, dial Work) {
	for address := range in {
		if d.halfOpen >= d.maxHalfOpen {
			continue
		}
		go dial(address)
	}
}
