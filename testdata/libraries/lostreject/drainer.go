package lostreject

import (
	"sync"

	"github.com/panjf2000/ants/v2"
)

// An Outbox keeps its letters itself, so a refused sender loses none.
type Outbox struct {
	senders *ants.Pool
	mu      sync.Mutex
	letters []func()
}

func NewOutbox() (*Outbox, error) {
	senders, err := ants.NewPool(4, ants.WithNonblocking(true)) // want `unnamedworker`
	return &Outbox{senders: senders}, err
}

func (o *Outbox) next() (letter func()) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.letters) > 0 {
		letter, o.letters = o.letters[0], o.letters[1:]
	}
	return letter
}

func (o *Outbox) Wake() {
	_ = o.senders.Submit(func() {
		for {
			letter := o.next()
			if letter == nil {
				return
			}
			letter()
		}
	})
}

func (o *Outbox) SendNow(letter func()) {
	_ = o.senders.Submit(letter) // want `can refuse`
}
