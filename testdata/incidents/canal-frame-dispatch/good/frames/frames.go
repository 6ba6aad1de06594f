// Package frames reads a line protocol.
package frames

import (
	"bufio"
	"io"
	"strings"
)

// Serve gives each frame to the handler for its verb.
func Serve(r io.Reader, handlers map[string]func(body string)) error {
	in := bufio.NewScanner(r)
	for in.Scan() {
		verb, body, _ := strings.Cut(in.Text(), " ")
		if handle, ok := handlers[verb]; ok {
			handle(body)
		}
	}
	return in.Err()
}
