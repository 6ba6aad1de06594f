// Package language holds the forms that Go 1.27 added.
package language

import (
	"encoding/json"
	"io"
	"sync"

	"example.com/rules/language/runner"
)

func Imported(in <-chan string, r *runner.Runner, s runner.Stream[int], work func(string)) {
	for message := range in {
		r.Limited(message, work)
		r.Limited[string](message, work)
		r.Spawn(message, work)         // want `unboundedgo: one goroutine per message from in \(Spawn, which starts it at runner/runner.go:7\)`
		r.Spawn[string](message, work) // want `unboundedgo`
	}
	for range in {
		s.Tap[bool](func(int) bool { return true }) // want `unboundedgo`
	}
}

func Callback(in <-chan string, r *runner.Runner, work func(string)) {
	r.Each[string](in, func(message string) {
		go work(message) // want `unboundedgo`
	})
}

type Desk struct {
	slots chan struct{}
	mu    sync.Mutex
	seen  map[string]bool
}

func (d *Desk) spawn[T any](item T, work func(T)) {
	go work(item) // want `rawgo`
}

func (d *Desk) enter[T any]() { d.slots <- struct{}{} }

func (d *Desk) serve[T any](item T, work func(T)) {
	defer func() { <-d.slots }()
	work(item)
}

func (d *Desk) Local(in <-chan string, work func(string)) {
	later := d.spawn[string]
	for message := range in {
		d.spawn[string](message, work)          // want `unboundedgo`
		later(message, work)                    // want `unboundedgo`
		(*Desk).spawn[string](d, message, work) // want `unboundedgo`
	}
}

func (d *Desk) Held(in <-chan string, work func(string)) {
	for message := range in {
		d.enter[string]()
		go d.serve[string](message, work)
	}
}

func HeldByEach(in <-chan string, work func(string)) {
	for message := range in {
		d := &Desk{slots: make(chan struct{}, 1)}
		d.enter[string]()
		go d.serve[string](message, work) // want `unboundedgo`
	}
}

func HeldByReceiver(in <-chan string, turn Turn, work func(string)) {
	for message := range in {
		turn.take[string]()
		go turn.run[string](message, work)
	}
}

type Turn chan struct{}

func (t Turn) take[T any]() { t <- struct{}{} }

func (t Turn) run[T any](item T, work func(T)) {
	work(item)
	<-t
}

func (d *Desk) Find[T any](key string, missing T) (T, bool) {
	d.mu.Lock()
	if !d.seen[key] {
		return missing, false // want `lockrelease`
	}
	d.mu.Unlock()
	return missing, true
}

func (d *Desk) unlock[T any]() { d.mu.Unlock() }

func (d *Desk) Has(key string) bool {
	d.mu.Lock()
	if !d.seen[key] {
		d.unlock[string]()
		return false
	}
	d.mu.Unlock()
	return true
}

func (d *Desk) finish[T any](wg *sync.WaitGroup, item T, work func(T) error) {
	if work(item) != nil {
		return // want `lostdone`
	}
	wg.Done()
}

func (d *Desk) Once(work func(string) error) {
	var wg sync.WaitGroup
	wg.Add(1)
	go d.finish[string](&wg, "", work) // want `rawgo`
	wg.Wait()
}

func receive[T any](from io.Reader) (message T, err error) {
	return message, json.NewDecoder(from).Decode(&message)
}

func Received(from io.Reader, work func(string)) {
	for {
		message, err := receive[string](from)
		if err != nil {
			return
		}
		go work(message) // want `unboundedgo: one goroutine per message from receive\[string\]`
	}
}
