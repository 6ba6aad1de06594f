// Package elastic joins a sender and a receiver of different speeds.
package elastic

import "container/list"

// Pipe returns the two ends of a buffer.
func Pipe[T any]() (chan<- T, <-chan T) {
	in, out := make(chan T), make(chan T)
	go pump(in, out)
	return in, out
}

func pump[T any](in <-chan T, out chan<- T) {
	defer close(out)
	held := list.New()
	for in != nil || held.Len() > 0 {
		var next T
		var send chan<- T
		if e := held.Front(); e != nil {
			next, send = e.Value.(T), out
		}
		recv := in
		if held.Len() >= 512 {
			recv = nil
		}
		select {
		case v, ok := <-recv:
			if !ok {
				in = nil
				continue
			}
			held.PushBack(v)
		case send <- next:
			held.Remove(held.Front())
		}
	}
}
