// Package taxi applies the events of each ride in order.
package taxi

import "example.com/incidents/taxi-lane-per-key/bad/lanes"

// Event is a step of a ride.
type Event struct{ Ride, Step string }

// Apply records events until the channel closes.
func Apply(events <-chan Event, record func(Event)) {
	r := lanes.New()
	defer r.Close()
	for e := range events {
		r.Do(e.Ride, func() { record(e) })
	}
}
