// Package canal works lock gates on request.
package canal

import (
	"io"

	"example.com/incidents/canal-frame-dispatch/good/admit"
	"example.com/incidents/canal-frame-dispatch/good/frames"
)

type keeper struct {
	cycle func(lock string)
	gate  *admit.Gate
}

// Serve obeys the frames on conn.
func Serve(conn io.Reader, cycle func(string)) error {
	k := &keeper{cycle: cycle}
	k.gate = admit.New(8)
	return frames.Serve(conn, map[string]func(string){
		"ping":  func(string) {},
		"cycle": k.onCycle,
	})
}

func (k *keeper) onCycle(lock string) {
	leave := k.gate.Enter()
	go func() {
		defer leave()
		k.cycle(lock)
	}()
}
