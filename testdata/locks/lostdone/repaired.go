package lostdone

// The shapes of faults that public projects have fixed, each with its repair.

import "sync"

// The task is in one package, and its launch in another.
func Inspect(item int, report chan<- error, wg *sync.WaitGroup) {
	if err := work(item); err != nil {
		return // want `skips wg.Done`
	}
	report <- nil
	wg.Done()
}

func InspectRepaired(item int, report chan<- error, wg *sync.WaitGroup) {
	defer wg.Done()
	if err := work(item); err != nil {
		return
	}
	report <- nil
}

// A task of two steps gives up after either.
func bounce(wg *sync.WaitGroup, unit int) {
	if work(-unit) != nil {
		return // want `skips wg.Done`
	}
	if work(unit) != nil {
		return // want `skips wg.Done`
	}
	wg.Done()
}

func bounceRepaired(wg *sync.WaitGroup, unit int) {
	defer wg.Done()
	if work(-unit) != nil {
		return
	}
	_ = work(unit)
}

func bounceAll(units []int) {
	wg := &sync.WaitGroup{}
	for _, unit := range units {
		wg.Add(2)
		go bounce(wg, unit)
		go bounceRepaired(wg, unit)
	}
	wg.Wait()
}

// A local runner skips its step once another has failed.
func gather(failed func() bool, steps [2]func()) {
	var wg sync.WaitGroup
	run := func(step func()) {
		if failed() {
			return // want `skips wg.Done`
		}
		step()
		wg.Done()
	}
	runRepaired := func(step func()) {
		defer wg.Done()
		if !failed() {
			step()
		}
	}
	wg.Add(1)
	go run(steps[0])
	wg.Add(1)
	go runRepaired(steps[1])
	wg.Wait()
}
