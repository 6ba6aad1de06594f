// Package freight weighs the crates in containers.
package freight

import (
	"sync"

	"github.com/panjf2000/ants/v2"
)

// Yard weighs containers.
type Yard struct {
	crew  *ants.Pool
	weigh func(crate string)
}

// New returns a Yard, which the caller must close.
func New(weigh func(string)) (*Yard, error) {
	crew, err := ants.NewPool(8)
	if err != nil {
		return nil, err
	}
	return &Yard{crew: crew, weigh: weigh}, nil
}

// Close stops the yard.
func (y *Yard) Close() {
	y.crew.Release()
}

// Unload weighs a container in the background, then calls done.
func (y *Yard) Unload(crates []string, done func(error)) error {
	return y.crew.Submit(func() { done(y.weighAll(crates)) })
}

func (y *Yard) weighAll(crates []string) error {
	var wg sync.WaitGroup
	defer wg.Wait()
	for _, crate := range crates {
		wg.Add(1)
		err := y.crew.Submit(func() { // fault: pooldeadlock
			defer wg.Done()
			y.weigh(crate)
		})
		if err != nil {
			wg.Done()
			return err
		}
	}
	return nil
}
