package ticket

import (
	"example.com/incidents/ticket-handler-decorators/bad/chain"
)

func Consume(orders <-chan []byte, issue func([]byte)) {
	h := chain.Async(chain.Timed(issue))
	for o := range orders {
		if len(o) == 0 {
			continue
		}
		h(o) // fault: unboundedgo
	}
}
