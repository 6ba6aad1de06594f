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
