package bistro

import (
	"sync"
)

type Order struct {
	Customer uint64
	Cents    int
}

func group(orders []Order) map[uint64][]Order {
	by := map[uint64][]Order{}
	for _, o := range orders {
		k := o.Customer % 16
		by[k] = append(by[k], o)
	}
	return by
}

func Settle(orders []Order, charge func(Order)) {
	var wg sync.WaitGroup
	for _, run := range group(orders) {
		wg.Go(func() {
			for _, o := range run {
				charge(o)
			}
		})
	}
	wg.Wait()
}
