// Package elastic decouples a sender from a receiver.
package elastic

const most = 4096

// Buffer forwards src in order and closes the result after the last value.
func Buffer[T any](src <-chan T) <-chan T {
	dst := make(chan T)
	go func() {
		defer close(dst)
		var held []T
		for src != nil || len(held) > 0 {
			in := src
			if len(held) >= most {
				in = nil
			}
			var out chan<- T
			var head T
			if len(held) > 0 {
				out, head = dst, held[0]
			}
			select {
			case v, ok := <-in:
				if !ok {
					src = nil
					continue
				}
				held = append(held, v)
			case out <- head:
				held = held[1:]
			}
		}
	}()
	return dst
}
