package poolkit

import (
	"runtime"
	"testing"
	"time"
)

// These tests stop a ring operation halfway, as preemption can. The rest of the
// tests are in the module below tests/.

// resumeLater completes an operation once the test has had time to run into it.
func resumeLater(complete func()) {
	go func() {
		for range 100 {
			runtime.Gosched()
		}
		complete()
	}()
}

func numbered(n int) job { return job{queuedAt: time.Duration(n)} }

func TestHalfFinishedPopIsRoom(t *testing.T) {
	r := newRing(2)
	r.push(numbered(0))
	r.push(numbered(1))
	r.head.Add(1)
	resumeLater(func() { r.slot(0).turn.Store(2) })
	if !r.push(numbered(2)) {
		t.Error("a ring with room refused a job")
	}
	if r.push(numbered(3)) {
		t.Error("a full ring took a job")
	}
}

func TestHalfFinishedPushIsNeitherMissedNorOvertaken(t *testing.T) {
	for name, first := range map[string]func(*fifo) job{
		"pop":   func(f *fifo) job { j, _ := f.pop(); return j },
		"drain": func(f *fifo) job { return f.drain()[0] },
		"grow": func(f *fifo) job {
			for range firstRingSize {
				f.push(numbered(9), 0)
			}
			j, _ := f.pop()
			return j
		},
	} {
		var f fifo
		f.init(2 * firstRingSize)
		r := f.ring.Load()
		r.tail.Add(1)
		r.push(numbered(8))
		resumeLater(func() {
			r.slot(0).job = numbered(7)
			r.slot(0).turn.Store(1)
		})
		if got := first(&f); got != numbered(7) {
			t.Errorf("%s: the first job is number %d, want 7", name, got.queuedAt)
		}
	}
}
