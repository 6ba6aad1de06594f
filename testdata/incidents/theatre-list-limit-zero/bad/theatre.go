// Package theatre copies seat sales to a ticket agency.
package theatre

import (
	"encoding/json"
	"io"

	"example.com/incidents/theatre-list-limit-zero/bad/mailbox"
)

// Sale is one seat sold.
type Sale struct {
	Show, Seat string
}

// Mirror writes each sale to agency until sales is closed.
func Mirror(sales <-chan Sale, agency io.WriteCloser) error {
	defer agency.Close()
	box := mailbox.New[Sale](0)
	defer box.Close()
	sent := make(chan error, 1)
	go func() {
		defer box.Close()
		enc := json.NewEncoder(agency)
		for {
			s, ok := box.Take()
			if !ok {
				sent <- nil
				return
			}
			if err := enc.Encode(s); err != nil {
				sent <- err
				return
			}
		}
	}()
	for s := range sales {
		err := box.Put(s)
		if err != nil {
			break
		}
	}
	box.Close()
	return <-sent
}
