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

func Async(next Handler) Handler {
	return func(m []byte) {
		go func() {
			next(m)
		}()
	}
}
