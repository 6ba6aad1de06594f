package ticket

import (
	"example.com/incidents/ticket-handler-decorators/good/chain"
)

func Consume(orders <-chan []byte, issue func([]byte)) {
	h := chain.Async(24, chain.Timed(issue))
	for o := range orders {
		if len(o) == 0 {
			continue
		}
		h(o)
	}
}
