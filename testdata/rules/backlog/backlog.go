// Package backlog holds hand-written queues of work, and the slices that only look like them.
package backlog

import (
	"container/list"
	"log"
	"sync"
)

type Tasks struct {
	mu    sync.Mutex
	ready *sync.Cond
	items []func()
}

func (q *Tasks) Add(task func()) {
	q.mu.Lock()
	if len(q.items) > 1000 {
		log.Print("behind")
	}
	q.items = append(q.items, task) // want `unboundedqueue: q.items grows with each call whenever its consumer \(backlog/backlog.go:\d+\) falls behind`
	q.mu.Unlock()
	q.ready.Signal()
}

func (q *Tasks) Work() {
	for {
		q.mu.Lock()
		for len(q.items) == 0 {
			q.ready.Wait()
		}
		task := q.items[len(q.items)-1]
		q.items = q.items[:len(q.items)-1]
		q.mu.Unlock()
		task()
	}
}

func Elastic(in <-chan string, out chan<- string) {
	waiting := list.New()
	for {
		if waiting.Len() == 0 {
			waiting.PushBack(<-in)
		}
		first := waiting.Front()
		select {
		case line := <-in:
			waiting.PushBack(line) // want `unboundedqueue: waiting grows per message from in`
		case out <- first.Value.(string):
			waiting.Remove(first)
		}
	}
}

type Bounded struct {
	mu          sync.Mutex
	ready, room *sync.Cond
	tokens      chan struct{}
	limit       int
	waits       []func()
	drops       []func()
	pays        []func()
}

func (q *Bounded) Wait(task func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for len(q.waits) >= q.limit {
		q.room.Wait()
	}
	q.waits = append(q.waits, task)
	q.ready.Signal()
}

func (q *Bounded) Drop(task func()) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.drops = append(q.drops, task)
	if over := len(q.drops) - q.limit; over > 0 {
		q.drops = q.drops[over:]
	}
	q.ready.Signal()
}

func (q *Bounded) Pay(task func()) {
	q.mu.Lock()
	q.pays = append(q.pays, task)
	q.mu.Unlock()
	q.ready.Signal()
	q.tokens <- struct{}{}
}

func (q *Bounded) Work() {
	for {
		q.mu.Lock()
		q.ready.Wait()
		a, b, c := q.waits[0], q.drops[0], q.pays[0]
		q.waits, q.drops, q.pays = q.waits[1:], q.drops[1:], q.pays[1:]
		q.mu.Unlock()
		<-q.tokens
		a()
		b()
		c()
	}
}

func Results(probe func(int) string) (found []string) {
	var mu sync.Mutex
	var wg sync.WaitGroup
	for i := range 4 {
		wg.Go(func() {
			result := probe(i)
			mu.Lock()
			found = append(found, result)
			mu.Unlock()
		})
	}
	wg.Wait()
	return found
}

type Vertex struct{ Edges []*Vertex }

func Walk(root *Vertex, out chan<- *Vertex) {
	for next := []*Vertex{root}; len(next) > 0; {
		v := next[0]
		next = next[1:]
		next = append(next, v.Edges...)
		out <- v
	}
}

// Batch flushes on its own goroutine, and so holds its senders back.
func Batch(in <-chan string, ticks <-chan struct{}, out chan<- []string) {
	var batch []string
	for {
		select {
		case line := <-in:
			batch = append(batch, line)
		case <-ticks:
			full := batch
			batch = nil
			out <- full
		}
	}
}

var Wide = make(chan string, 5_000_000) // want `unboundedqueue: Wide holds 5_000_000 items`

// Recent keeps the newest lines of each stream, and leaves the trimming to a helper.
type Recent struct {
	mu    sync.Mutex
	ready *sync.Cond
	lines map[string][]string
}

func (r *Recent) Add(stream, line string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lines[stream] = append(r.lines[stream], line)
	r.trim(stream)
	r.ready.Signal()
}

func (r *Recent) trim(stream string) {
	if lines := r.lines[stream]; len(lines) > 100 {
		r.lines[stream] = r.lines[stream][len(lines)-100:]
	}
}

func (r *Recent) Follow(stream string) {
	for {
		r.mu.Lock()
		for len(r.lines[stream]) == 0 {
			r.ready.Wait()
		}
		line := r.lines[stream][0]
		r.lines[stream] = r.lines[stream][1:]
		r.mu.Unlock()
		log.Print(line)
	}
}
