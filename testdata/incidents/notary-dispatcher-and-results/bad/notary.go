// Package notary has deeds time-stamped and keeps the register of seals.
package notary

import (
	"crypto/sha256"
	"fmt"
	"io"
	"sync"
)

const stampers = 4

// Deed is a document to be sealed.
type Deed struct {
	Ref  string
	Text []byte
}

// Authority signs digests.
type Authority interface {
	Stamp(digest [32]byte) (string, error)
}

type outcome struct {
	ref, seal string
	err       error
}

// Run seals deeds until the channel is closed, writing one line for each to register.
func Run(deeds <-chan Deed, tsa Authority, register io.Writer) {
	jobs := make(chan Deed, 128)
	outcomes := make(chan outcome)
	var wg sync.WaitGroup
	for range stampers {
		wg.Go(func() {
			for d := range jobs {
				seal, err := tsa.Stamp(sha256.Sum256(d.Text))
				outcomes <- outcome{d.Ref, seal, err}
			}
		})
	}
	defer wg.Wait()
	defer close(jobs)

	open := 0
	for deeds != nil || open > 0 {
		select {
		case d, ok := <-deeds:
			if !ok {
				deeds = nil
				continue
			}
			open++
			jobs <- d // fault: pooldeadlock
		case o := <-outcomes:
			open--
			if o.err != nil {
				fmt.Fprintf(register, "%s\tFAILED\t%v\n", o.ref, o.err)
				continue
			}
			fmt.Fprintf(register, "%s\t%s\n", o.ref, o.seal)
		}
	}
}
