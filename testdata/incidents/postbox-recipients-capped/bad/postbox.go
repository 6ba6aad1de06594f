package postbox

import (
	"io"
	"sync"

	"example.com/incidents/postbox-recipients-capped/bad/envelope"
)

func Deliver(r io.Reader, send func(to string)) error {
	env, err := envelope.Read(r)
	if err != nil {
		return err
	}
	var wg sync.WaitGroup
	for _, to := range env.To {
		wg.Go(func() { send(to) }) // fault: fanout
	}
	wg.Wait()
	return nil
}
