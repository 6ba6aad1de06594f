package brewery

import (
	"sync"

	"github.com/panjf2000/ants/v2"

	"example.com/incidents/brewery-maxint-capacity/good/tuning"
)

func Run(batches <-chan string, test func(string)) error {
	p, err := ants.NewPool(tuning.Workers(), ants.WithExpiryDuration(tuning.Idle))
	if err != nil {
		return err
	}
	defer p.Release()
	var wg sync.WaitGroup
	defer wg.Wait()
	for b := range batches {
		wg.Add(1)
		err := p.Submit(func() {
			defer wg.Done()
			test(b)
		})
		if err != nil {
			wg.Done()
			return err
		}
	}
	return nil
}
