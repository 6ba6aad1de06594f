// Package urgent is a priority queue for one taker.
package urgent

import (
	"container/heap"
	"context"
	"sync"
)

// Job is a pickup. Lower ranks go first.
type Job struct {
	ID   string
	Rank int
}

type jobs []Job

func (h jobs) Len() int           { return len(h) }
func (h jobs) Less(i, j int) bool { return h[i].Rank < h[j].Rank }
func (h jobs) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *jobs) Push(x any)        { *h = append(*h, x.(Job)) }
func (h *jobs) Pop() any {
	j := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return j
}

// Queue holds jobs.
type Queue struct {
	mu   sync.Mutex
	heap jobs
	wake chan struct{}
}

// New returns an empty Queue.
func New() *Queue {
	return &Queue{wake: make(chan struct{}, 1)}
}

// Put adds j.
func (q *Queue) Put(ctx context.Context, j Job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	q.mu.Lock()
	heap.Push(&q.heap, j) // fault: unboundedqueue
	q.mu.Unlock()
	select {
	case q.wake <- struct{}{}:
	default:
	}
	return nil
}

// Take waits for a job.
func (q *Queue) Take(ctx context.Context) (Job, bool) {
	for {
		q.mu.Lock()
		if len(q.heap) > 0 {
			j := heap.Pop(&q.heap).(Job)
			q.mu.Unlock()
			return j, true
		}
		q.mu.Unlock()
		select {
		case <-q.wake:
		case <-ctx.Done():
			return Job{}, false
		}
	}
}
