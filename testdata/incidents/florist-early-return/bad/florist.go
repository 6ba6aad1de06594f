// Package florist prints the cards for a day's bouquets.
package florist

import (
	"fmt"
	"log/slog"
	"strings"
	"sync"
)

// Print prints a card for each "name: message" line.
func Print(lines []string, emit func(card string) error) error {
	cards := make(chan string)
	var wg sync.WaitGroup
	for range 4 {
		wg.Add(1)
		go func() { // fault: poolleak
			defer wg.Done()
			for c := range cards {
				if err := emit(c); err != nil {
					slog.Warn("card not printed", "err", err)
				}
			}
		}()
	}
	for i, l := range lines {
		name, text, ok := strings.Cut(l, ":")
		if !ok {
			return fmt.Errorf("line %d has no recipient", i+1)
		}
		cards <- "Dear " + name + "," + text
	}
	close(cards)
	wg.Wait()
	return nil
}
