// Package queue is a container with no consumer of its own.
package queue

import "sync"

type Queue[T any] struct {
	ready *sync.Cond
	items []T
}

func (q *Queue[T]) Push(item T) {
	q.ready.L.Lock()
	defer q.ready.L.Unlock()
	q.items = append(q.items, item)
	q.ready.Signal()
}

func (q *Queue[T]) Pop() T {
	q.ready.L.Lock()
	defer q.ready.L.Unlock()
	for len(q.items) == 0 {
		q.ready.Wait()
	}
	item := q.items[0]
	q.items = q.items[1:]
	return item
}
