package poolconfig

import "golang.org/x/sync/semaphore"

type Quota struct{ granted, closed *semaphore.Weighted }

func NewQuota() *Quota {
	return &Quota{
		granted: semaphore.NewWeighted(0),
		closed:  semaphore.NewWeighted(0), // want `limit of 0`
	}
}

func (q *Quota) Grant(n int64) { q.granted = semaphore.NewWeighted(n) }
