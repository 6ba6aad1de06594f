// Package canal works lock gates on request.
package canal

import (
	"io"

	"example.com/incidents/canal-frame-dispatch/bad/frames"
)

type keeper struct {
	cycle func(lock string)
}

// Serve obeys the frames on conn.
func Serve(conn io.Reader, cycle func(string)) error {
	k := &keeper{cycle: cycle}
	return frames.Serve(conn, map[string]func(string){
		"ping":  func(string) {},
		"cycle": k.onCycle,
	})
}

func (k *keeper) onCycle(lock string) {
	go k.cycle(lock) // fault: unboundedgo
}
