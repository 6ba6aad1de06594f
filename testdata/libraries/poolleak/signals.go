package poolleak

import (
	"os"
	"os/signal"
)

func RunUntilInterrupted(handle func(string)) {
	lines := make(chan string)
	for range 4 {
		go func() { // want `unnamedworker`
			for line := range lines {
				handle(line)
			}
		}()
	}
	lines <- "ready"
	interrupted := make(chan os.Signal, 1)
	signal.Notify(interrupted, os.Interrupt)
	<-interrupted
}

func runUntilReload(handle func(string)) {
	lines := make(chan string)
	for range 4 {
		go func() { // want `poolleak`
			for line := range lines {
				handle(line)
			}
		}()
	}
	lines <- "ready"
	reload := make(chan os.Signal, 1)
	signal.Notify(reload, os.Interrupt)
	<-reload
}

func Reloads(handle func(string)) {
	for {
		runUntilReload(handle)
	}
}
