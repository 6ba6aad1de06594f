package limiters

import (
	"encoding/json"
	"net/http"
	"sync"
)

var render Work

func WorkersFromBody(_ http.ResponseWriter, r *http.Request) {
	var order struct{ Parallel int }
	json.NewDecoder(r.Body).Decode(&order)
	var wg sync.WaitGroup
	for range order.Parallel {
		wg.Go(func() { render("") }) // want `fanout: one goroutine per element of order.Parallel`
	}
	wg.Wait()
}

func WorkersFromCheckedBody(w http.ResponseWriter, r *http.Request) {
	var order struct{ Parallel int }
	json.NewDecoder(r.Body).Decode(&order)
	if order.Parallel > 16 {
		http.Error(w, "too many", http.StatusBadRequest)
		return
	}
	var wg sync.WaitGroup
	for range order.Parallel {
		wg.Go(func() { render("") })
	}
	wg.Wait()
}

func WorkersFromClampedBody(_ http.ResponseWriter, r *http.Request) {
	var order struct{ Parallel int }
	json.NewDecoder(r.Body).Decode(&order)
	var wg sync.WaitGroup
	for range min(order.Parallel, 16) {
		wg.Go(func() { render("") })
	}
	wg.Wait()
}

func WaitsOnRequest(_ http.ResponseWriter, r *http.Request) {
	done := make(chan struct{})
	go func() { // want `unboundedgo: .*: a request can ask not to wait for it`
		defer close(done)
		render(r.URL.Path)
	}()
	if r.URL.Query().Has("wait") {
		<-done
	}
}

func WaitsEitherWay(w http.ResponseWriter, r *http.Request) {
	done := make(chan struct{})
	go func() { // want `rawgo`
		defer close(done)
		render(r.URL.Path)
	}()
	if r.URL.Query().Has("async") {
		w.WriteHeader(http.StatusAccepted)
	}
	<-done
}

func EachIndexBehindSemaphore(count, parallel int, work func(int)) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, parallel)
	for i := range count {
		wg.Go(func() { // want `fanout: one goroutine per element of count: slots is taken inside the goroutine`
			slots <- struct{}{}
			defer func() { <-slots }()
			work(i)
		})
	}
	wg.Wait()
}

func WorkersBehindSharedSemaphore(workers int, slots chan struct{}, work func(int)) {
	var wg sync.WaitGroup
	for i := range workers {
		wg.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			work(i)
		})
	}
	wg.Wait()
}

func WorkersFromBodyCheckedAsCopy(_ http.ResponseWriter, r *http.Request) {
	var order struct{ Parallel int }
	json.NewDecoder(r.Body).Decode(&order)
	if n := int64(order.Parallel); n > 16 {
		return
	}
	var wg sync.WaitGroup
	for range order.Parallel {
		wg.Go(func() { render("") })
	}
	wg.Wait()
}

type Renderer struct{ Async bool }

func (s *Renderer) WaitsOnSetting(_ http.ResponseWriter, r *http.Request) {
	done := make(chan struct{})
	go func() { // want `rawgo`
		defer close(done)
		render(r.URL.Path)
	}()
	if !s.Async {
		<-done
	}
}

func eachShard(shards int) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, 2)
	for range shards {
		wg.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			render("")
		})
	}
	wg.Wait()
}

func EightShards() { eachShard(8) }
