package limiters

import (
	"context"
	"net/http"
	"sync"
	"time"
)

type throttle struct {
	slots chan struct{}
	wg    sync.WaitGroup
}

func newThrottle() *throttle { return &throttle{slots: make(chan struct{}, 4)} }

func (t *throttle) run(work Work, message string) {
	t.slots <- struct{}{}
	t.wg.Go(func() {
		defer func() { <-t.slots }()
		work(message)
	})
}

func (t *throttle) submit(work Work, message string) { t.run(work, message) }

func (t *throttle) finish() { t.wg.Wait() }

func ThrottleForEachMessage(in <-chan string, work Work) {
	for message := range in {
		newThrottle().run(work, message) // want `unboundedgo: more goroutines per message from in .*: t.slots is made anew each time`
	}
}

func ThrottleForEachRequest(work Work) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		own := newThrottle()
		own.submit(work, r.URL.Path) // want `unboundedgo: .* \(submit calls run, .*: t.slots is made anew each time`
	}
}

func throttled(work Work, message string) { newThrottle().run(work, message) }

func ThrottleInCallee(in <-chan string, work Work) {
	for message := range in {
		throttled(work, message) // want `unboundedgo: .* \(throttled calls run, .* is made anew each time`
	}
}

func ThrottleForAllMessages(in <-chan string, work Work) {
	shared := newThrottle()
	for message := range in {
		shared.submit(work, message)
	}
}

func ThrottleAwaited(in <-chan string, work Work) {
	for message := range in {
		own := newThrottle()
		own.run(work, message)
		own.finish()
	}
}

type client struct{ slots chan struct{} }

func (c *client) send(work Work, message string) {
	c.slots <- struct{}{}
	go func() {
		defer func() { <-c.slots }()
		work(message)
	}()
}

func ClientsShareSlots(in <-chan string, work Work) {
	slots := make(chan struct{}, 4)
	for message := range in {
		c := &client{slots: slots}
		c.send(work, message)
	}
}

type refresher struct{ once sync.Once }

func (f *refresher) ensure(work Work) {
	f.once.Do(func() {
		go func() { // want `rawgo`
			for range time.Tick(time.Second) {
				work("")
			}
		}()
	})
}

func OnceForEachRequest(work Work) http.HandlerFunc {
	return func(http.ResponseWriter, *http.Request) {
		own := &refresher{}
		own.ensure(work) // want `unboundedgo: one goroutine per request`
	}
}

func OnceForAllMessages(in <-chan string, work Work) {
	shared := &refresher{}
	for range in {
		shared.ensure(work)
	}
}

func (g *gauge) publish(value string) {
	g.mu.Lock()
	g.latest = value
	g.mu.Unlock()
	go g.sendLocked() // want `rawgo`
}

func LockForEachMessage(in <-chan string) {
	for value := range in {
		own := &gauge{}
		own.publish(value) // want `unboundedgo: one goroutine per message from in \(publish, `
	}
}

var allSlots = make(chan struct{}, 64)

func (t *throttle) runWithinAll(work Work, message string) {
	t.slots <- struct{}{}
	allSlots <- struct{}{}
	go func() {
		defer func() { <-allSlots; <-t.slots }()
		work(message)
	}()
}

func OwnAndSharedSlots(in <-chan string, work Work) {
	for message := range in {
		newThrottle().runWithinAll(work, message)
	}
}

var throttles sync.Map

func getOrNewThrottle(name string) *throttle {
	t, _ := throttles.LoadOrStore(name, newThrottle())
	return t.(*throttle)
}

func CachedThrottle(in <-chan string, work Work) {
	for message := range in {
		getOrNewThrottle("mail").run(work, message)
	}
}

func ThrottleForEachBatch(in <-chan []string, work Work) {
	for batch := range in {
		own := newThrottle()
		for _, message := range batch {
			own.run(work, message) // want `unboundedgo: more goroutines per message from in .*: own.slots is made anew each time`
		}
	}
}

type watcher struct {
	ctx  context.Context
	once sync.Once
}

func (w *watcher) start() {
	w.once.Do(func() {
		go func() { <-w.ctx.Done() }() // want `rawgo`
	})
}

func WatcherEndsWithRequest(_ http.ResponseWriter, r *http.Request) {
	own := &watcher{ctx: r.Context()}
	own.start()
}
