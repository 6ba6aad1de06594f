package limiters

import "sync/atomic"

// A count that sets a start off by being high limits nothing.

func FullBatch(in <-chan string, flush func([]string)) {
	var batch []string
	for message := range in {
		batch = append(batch, message)
		if len(batch) < 500 {
			continue
		}
		go flush(batch) // want `unboundedgo`
		batch = nil
	}
}

func FullBatchNegated(in <-chan string, flush func([]string)) {
	var batch []string
	for message := range in {
		batch = append(batch, message)
		if !(500 > len(batch)) {
			go flush(batch) // want `unboundedgo`
			batch = nil
		}
	}
}

type Alarm struct{ failures atomic.Int32 }

func (a *Alarm) Fail(page func()) {
	if a.failures.Add(1) >= 5 {
		go page() // want `rawgo`
	}
}

func FirstFew(in <-chan string, work Work) {
	for sent := 0; ; {
		message := <-in
		if sent < 3 {
			sent++
			go work(message)
		}
	}
}

func CountedLoopIsNoFlag(tries int, allowed func() bool, work Work) {
	for i := 0; i < tries; i++ {
		if i > 0 && !allowed() {
			break
		}
		go work("try")
	}
}

func FullBatchKeptInFlag(in <-chan string, flush func([]string)) {
	var batch []string
	for message := range in {
		full := false
		if batch = append(batch, message); len(batch) >= 500 {
			full = true
		}
		if full {
			go flush(batch) // want `unboundedgo`
			batch = nil
		}
	}
}

func MostOfThem(in <-chan string, work Work) {
	for id := 1; ; id++ {
		message := <-in
		if id%100 == 0 {
			continue
		}
		go work(message) // want `unboundedgo`
	}
}

type Hub struct{ subscribers, workers int }

func (h *Hub) FirstSubscriber(in <-chan string, poll func()) {
	for range in {
		if h.subscribers++; h.subscribers == 1 {
			go poll() // want `rawgo`
		}
	}
}

func (h *Hub) RoomLeft(in <-chan string, work Work) {
	for message := range in {
		if 8-h.workers > 0 {
			h.workers++
			go work(message) // want `rawgo`
		}
	}
}

func EverySoMany(in <-chan string, snapshot func() error) {
	var done chan error
	for since := 0; ; {
		select {
		case <-in:
			if since++; since > 10_000 && done == nil {
				since, done = 0, make(chan error, 1)
				go func(done chan<- error) { done <- snapshot() }(done) // want `rawgo`
			}
		case <-done:
			done = nil
		}
	}
}
