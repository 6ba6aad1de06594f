package doubt

import (
	"context"
	"net/http"
	"os"
	"runtime"
	"sync"
	"time"
)

func StatisticsAreNoEvent(report func(uint64)) {
	var stats runtime.MemStats
	for {
		time.Sleep(time.Second)
		runtime.ReadMemStats(&stats)
		go report(stats.Alloc) // want `per tick of time.Sleep`
	}
}

func StopIsNoEvent(ticker *time.Ticker, stop <-chan *sync.WaitGroup, flush func()) {
	for {
		select {
		case <-ticker.C:
		case stopped := <-stop:
			stopped.Done()
			return
		}
		go flush() // want `per tick of ticker.C`
	}
}

type Daemon struct{ server *http.Server }

func (d *Daemon) Quit(http.ResponseWriter, *http.Request) {
	go d.server.Close() // want `rawgo`
}

type Poller struct{ nudges chan struct{} }

// The first nudge is no token: the goroutine never gives one back.
func (p *Poller) Run(ticker *time.Ticker, poll func()) {
	go func() { // want `rawgo`
		for range p.nudges {
			poll()
		}
	}()
	p.nudges <- struct{}{}
	go func() { // want `rawgo`
		for range ticker.C {
			p.nudges <- struct{}{}
		}
	}()
}

func RearmedWhenDone(check func()) {
	due, done := time.NewTimer(0).C, make(chan struct{})
	for {
		select {
		case <-due:
			go func() { // want `rawgo`
				check()
				done <- struct{}{}
			}()
		case <-done:
			due = time.NewTimer(time.Second).C
		}
	}
}

// Wakeups take no memory, however many there are.
var Wakeups = make(chan struct{}, 1<<31-1)

func EveryFewHours(hours int, sweep func()) {
	for range time.NewTicker(time.Duration(hours) * time.Hour).C {
		go sweep() // want `rawgo`
	}
}

type Hook interface{ Fire(string) }

// Hooks is a Hook too, but calls its parts and not itself.
type Hooks []Hook

func (hooks Hooks) Fire(event string) {
	for _, hook := range hooks {
		fire := hook.Fire
		go func() { fire(event) }() // want `fanout`
	}
}

func ReloadWithCancel(ctx context.Context, reload <-chan os.Signal, ticks <-chan time.Time) {
	for {
		round, cancel := context.WithCancel(ctx)
		go pollUntilDone(round, ticks) // want `rawgo`
		<-reload
		cancel()
	}
}

func pollUntilDone(ctx context.Context, ticks <-chan time.Time) {
	for {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
	}
}
