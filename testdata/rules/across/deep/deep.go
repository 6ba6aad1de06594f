// Package deep is reached only through package relay.
package deep

type Sink struct{ write func(string) }

func (s *Sink) Put(line string) {
	go s.write(line) // want `rawgo`
}
