// Package quarry prints a docket for each lorry weighed.
package quarry

import (
	"encoding/json"
	"io"
)

const printers = 3

// Bridge is a weighbridge.
type Bridge struct {
	print func(lorry string)
}

// New returns a Bridge that prints with docket.
func New(docket func(string)) *Bridge {
	return &Bridge{print: docket}
}

// Run decodes weighings until the stream fails.
func (b *Bridge) Run(stream io.Reader) error {
	dec := json.NewDecoder(stream)
	for {
		var lorry string
		if err := dec.Decode(&lorry); err != nil {
			return err
		}
		b.weighed(lorry)
	}
}

func (b *Bridge) weighed(lorry string) {
	slots := make(chan struct{}, printers)
	slots <- struct{}{}
	go func() { // fault: unboundedgo
		defer func() { <-slots }()
		b.print(lorry)
	}()
}
