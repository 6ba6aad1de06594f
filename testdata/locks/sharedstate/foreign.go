package sharedstate

import fair "example.com/locks/sharedstate/dice"

// Another package's generator may have a source that is safe.
func rollsForeignDice() {
	for range 4 {
		go func() { fair.Shared.IntN(6) }()
	}
}
