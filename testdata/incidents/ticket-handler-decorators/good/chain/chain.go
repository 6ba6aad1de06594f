package chain

import (
	"log"
	"time"
)

type Handler func([]byte)

func Timed(next Handler) Handler {
	return func(m []byte) {
		began := time.Now()
		next(m)
		log.Print(time.Since(began))
	}
}

func Async(width int, next Handler) Handler {
	busy := make(chan bool, width)
	return func(m []byte) {
		busy <- true
		go func() {
			defer func() { <-busy }()
			next(m)
		}()
	}
}
