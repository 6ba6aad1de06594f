package poolkit

import (
	"slices"
	"sync"
	"time"
)

// A Histogram is a distribution of durations.
type Histogram struct {
	Count   uint64
	Seconds float64  // the sum, which in a busy pool would overflow a Duration
	Buckets []Bucket // by rising bound, from 10 µs to one minute
}

// A Bucket counts all the durations that are at most UpperBound.
type Bucket struct {
	UpperBound time.Duration
	Count      uint64
}

var bucketBounds = [...]time.Duration{
	10 * time.Microsecond, 100 * time.Microsecond, 500 * time.Microsecond,
	time.Millisecond, 2500 * time.Microsecond, 5 * time.Millisecond,
	10 * time.Millisecond, 25 * time.Millisecond, 50 * time.Millisecond,
	100 * time.Millisecond, 250 * time.Millisecond, 500 * time.Millisecond,
	time.Second, 2500 * time.Millisecond, 5 * time.Second, 10 * time.Second, time.Minute,
}

type taskTimes struct{ waited, ran recorder }

// A recorder collects a Histogram.
type recorder struct {
	mu      sync.Mutex
	counts  [len(bucketBounds) + 1]uint64 // the last is for those above every bound
	seconds float64
}

func (r *recorder) add(d time.Duration) {
	i, _ := slices.BinarySearch(bucketBounds[:], d)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.counts[i]++
	r.seconds += d.Seconds()
}

func (r *recorder) snapshot() Histogram {
	h := Histogram{Buckets: make([]Bucket, len(bucketBounds))}
	r.mu.Lock()
	defer r.mu.Unlock()
	for i, bound := range bucketBounds {
		h.Count += r.counts[i]
		h.Buckets[i] = Bucket{bound, h.Count}
	}
	h.Count += r.counts[len(bucketBounds)]
	h.Seconds = r.seconds
	return h
}
