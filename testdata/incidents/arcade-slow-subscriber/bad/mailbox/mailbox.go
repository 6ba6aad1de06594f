package mailbox

import (
	"io"
	"sync"
)

type Box struct {
	mu   sync.Mutex
	mail [][]byte
	wake chan bool
	wg   sync.WaitGroup
}

func New() *Box { return &Box{wake: make(chan bool, 1)} }

func (b *Box) Put(m []byte) {
	b.mu.Lock()
	b.mail = append(b.mail, m) // fault: unboundedqueue
	b.mu.Unlock()
	select {
	case b.wake <- true:
	default:
	}
}

func (b *Box) Stop() { close(b.wake); b.wg.Wait() }

func (b *Box) Start(w io.Writer) {
	b.wg.Go(func() {
		for range b.wake {
			b.mu.Lock()
			out := b.mail
			b.mail = nil
			b.mu.Unlock()
			for _, m := range out {
				w.Write(m)
			}
		}
	})
}
