// Package dairy passes tank temperatures to an analyser.
package dairy

import "sync"

type ring struct {
	filled      *sync.Cond
	slots       []float64
	head, count int
}

func (r *ring) put(v float64) {
	r.filled.L.Lock()
	defer r.filled.L.Unlock()
	if r.count == len(r.slots) {
		r.head = (r.head + 1) % len(r.slots)
		r.count--
	}
	r.slots[(r.head+r.count)%len(r.slots)] = v
	r.count++
	r.filled.Signal()
}

func (r *ring) get() float64 {
	r.filled.L.Lock()
	defer r.filled.L.Unlock()
	for r.count == 0 {
		r.filled.Wait()
	}
	v := r.slots[r.head]
	r.head = (r.head + 1) % len(r.slots)
	r.count--
	return v
}

// Start analyses temperatures in the background for the life of the process.
func Start(temperatures <-chan float64, analyse func(float64)) {
	r := &ring{filled: sync.NewCond(new(sync.Mutex)), slots: make([]float64, 256)}
	go func() {
		for t := range temperatures {
			r.put(t)
		}
	}()
	go func() {
		for {
			analyse(r.get())
		}
	}()
}
