// Package inbox reads a broker's messages.
package inbox

import "iter"

// All yields messages until recv fails.
func All(recv func() (string, error)) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			msg, err := recv()
			if err != nil || !yield(msg) {
				return
			}
		}
	}
}
