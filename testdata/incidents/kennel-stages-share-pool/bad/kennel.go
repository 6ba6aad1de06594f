// Package kennel checks dogs in and then tells their owners.
package kennel

import (
	"log/slog"
	"sync"

	"github.com/panjf2000/ants/v2"
)

// CheckIn examines each dog and sends its report.
func CheckIn(dogs []string, examine func(string) string, tell func(string)) error {
	staff, err := ants.NewPool(4)
	if err != nil {
		return err
	}
	defer staff.Release()
	var wg sync.WaitGroup
	defer wg.Wait()
	for _, dog := range dogs {
		wg.Add(1)
		err := staff.Submit(func() {
			report := examine(dog)
			err := staff.Submit(func() { // fault: pooldeadlock
				defer wg.Done()
				tell(report)
			})
			if err != nil {
				slog.Error("owner not told", "dog", dog, "err", err)
				wg.Done()
			}
		})
		if err != nil {
			wg.Done()
			return err
		}
	}
	return nil
}
