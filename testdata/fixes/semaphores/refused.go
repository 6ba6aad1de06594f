package semaphores

import "sync"

var results = make(chan string)

func publish(item string) { results <- item }

// WorksFirst does work that the semaphore does not limit.
func WorksFirst(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			work("first")
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// WorksLast defers work that the semaphore does not limit.
func WorksLast(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			defer work("last")
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// WorksAfter works on when it has given the token back.
func WorksAfter(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			work(item)
			<-sem
			work("after")
		})
	}
	wg.Wait()
}

// Unlocks lets its tasks go on only after the loop.
func Unlocks(items []string, work func(string), mu *sync.Mutex) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	mu.Unlock()
	wg.Wait()
}

// BusyLoop has a loop that does more than start.
func BusyLoop(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		work("starting")
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// Returns can leave with no wait.
func Returns(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		if item == "" {
			return
		}
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// Sends uses another channel.
func Sends(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			results <- item
		})
	}
	wg.Wait()
}

// SendsInCallee uses another channel in a function that it calls.
func SendsInCallee(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			publish(item)
		})
	}
	wg.Wait()
}

// Receives would hold back its producer.
func Receives(items []string, work func(string), in <-chan string) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for item := range in {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// AsLargeAsInput would still limit nothing.
func AsLargeAsInput(items []string, work func(string)) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, len(items))
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// Selects may give up.
func Selects(items []string, work func(string), quit <-chan struct{}) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			select {
			case sem <- struct{}{}:
			case <-quit:
				return
			}
			defer func() { <-sem }()
			work(item)
		})
	}
	wg.Wait()
}

// OtherGroup waits for something else.
func OtherGroup(items []string, work func(string), other *sync.WaitGroup) {
	var wg sync.WaitGroup
	sem := make(chan struct{}, 2)
	for _, item := range items {
		wg.Go(func() {
			sem <- struct{}{}
			defer func() { <-sem }()
			work(item)
		})
	}
	other.Wait()
}
