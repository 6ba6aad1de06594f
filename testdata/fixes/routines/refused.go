package routines

import (
	"context"
	"os"
	"runtime"
	"runtime/pprof"
)

type flag bool

func pair() (int, int) { return 1, 2 }

func takes(int, int) {}

func takesFlag(flag) {}

func takesWide(int64) {}

func exit() { runtime.Goexit() }

func Builtin(done chan struct{}) { go close(done) }

func SeveralValues() { go takes(pair()) }

func Comparison(a, b int) { go takesFlag(a < b) }

func Shift(n int) { go takesWide(1 << n) }

func Exits() { go func() { exit() }() }

func CommentInTheWay() { go /* here */ takes(1, 2) }

func ShadowedError(error int) { go takes(error, 2) }

func ShadowedNil() {
	go func() {
		nil := 1
		takes(nil, 2)
	}()
}

func Directive() {
	go takes(1, 2) //nolint:errcheck // a directive would cover other lines
}

func repeated(n int) { go takes(n, n) }

func Repeats(numbers <-chan int) {
	for n := range numbers {
		repeated(n)
	}
}

// BehindFlag is taken to start one at a time, which no fix relies on.
func BehindFlag(numbers <-chan int, running *bool) {
	for n := range numbers {
		if !*running {
			*running = true
			go takes(n, n)
		}
	}
}

func Teardown(file interface{ Close() error }) { go file.Close() }

// A router that poolvet does not know may call these for each request.
func Routed(handle func(string, func())) {
	handle("save", onSave)
	handle("load", func() {
		go println("loaded")
	})
}

func onSave() { announceSave() }

func announceSave() {
	go println("saved")
}

func quit() {
	go os.Exit(0)
}

// quits draws no unboundedgo, as the goroutine ends the process. With the fix it would.
func quits(orders <-chan bool) {
	for range orders {
		quit()
	}
}

func Labelled(ctx context.Context, work func(context.Context)) {
	go pprof.Do(ctx, pprof.Labels("pool", "own"), work)
}
