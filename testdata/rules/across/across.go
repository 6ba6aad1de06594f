// Package across holds the halves of faults whose other halves are in its imports.
package across

import (
	"sync"

	"golang.org/x/sync/errgroup"

	"example.com/rules/across/crew"
	"example.com/rules/across/gate"
	"example.com/rules/across/notify/mail"
	"example.com/rules/across/queue"
	"example.com/rules/across/relay"
	"example.com/rules/across/spawn"
)

func Wrapped(in <-chan string, work func(string)) {
	for message := range in {
		spawn.Go(func() { work(message) }) // want `unboundedgo: one goroutine per message from in \(Go, which starts it at spawn/spawn.go:7\)`
	}
}

func Gated(in <-chan string, work func(string)) {
	g := gate.New(4)
	for message := range in {
		g.In()
		spawn.Go(func() {
			defer g.Out()
			work(message)
		})
	}
}

func GateInside(in <-chan string, work func(string)) {
	g := gate.New(4)
	for message := range in {
		go func() { // want `unboundedgo: .*: g is taken inside the goroutine`
			g.In()
			defer g.Out()
			work(message)
		}()
	}
}

func Joined(in <-chan string, work func(string)) {
	for message := range in {
		var wg sync.WaitGroup
		wg.Add(1)
		spawn.Go(func() {
			defer wg.Done()
			work(message)
		})
		wg.Wait()
		<-spawn.Future(func() int { return len(message) })
	}
}

func Futures(items []string) (results []<-chan int) {
	for _, item := range items {
		results = append(results, spawn.Future(func() int { return len(item) })) // want `fanout`
	}
	return results
}

func ThroughInterface(in <-chan string, send func(string)) {
	notifier := mail.New(send)
	for message := range in {
		notifier.Notify(message) // want `unboundedgo: .* \(Notify, which starts it at mail/mail.go:\d+\)`
	}
}

func TwoPackagesAway(in <-chan string) {
	sink := relay.Sink()
	for message := range in {
		sink.Put(message)      // want `unboundedgo: .* \(Put, which starts it at deep/deep.go:7\)`
		relay.Forward(message) // want `unboundedgo: .* \(Forward calls Put, which starts it at deep/deep.go:7\)`
	}
}

func Fed(items []string, work func(string) error) error {
	var open errgroup.Group // want `unboundedpool: open has no limit, and gets one goroutine per element of items at spawn/spawn.go`
	spawn.Each(&open, items, work)
	var limited errgroup.Group
	limited.SetLimit(4)
	spawn.Each(&limited, items, work)
	return limited.Wait()
}

func Sized(items []string, work func()) {
	crew.Run(len(items), work) // want `unboundedpool: the limit of crew.Run grows with items`
	crew.Run(min(len(items), 8), work)
}

func Queued(in <-chan string, q *queue.Queue[string], work func(string)) {
	go func() { // want `rawgo`
		for {
			work(q.Pop())
		}
	}()
	for message := range in {
		q.Push(message) // want `unboundedqueue: q grows per message from in`
	}
}

func SenderForEachMessage(in <-chan string, work func(string)) {
	for message := range in {
		sender := crew.NewSender()
		sender.Send(func() { work(message) }) // want `unboundedgo: .* \(Send, which starts it at crew/sender.go:10\): s.slots is made anew each time`
	}
}

func SenderForAllMessages(in <-chan string, work func(string)) {
	sender := crew.NewSender()
	for message := range in {
		sender.Send(func() { work(message) })
	}
}
