// Package dictation transcribes audio as a doctor streams it.
package dictation

import (
	"io"
	"log/slog"
	"net/http"

	"example.com/incidents/dictation-close-forgets-pool/good/session"
)

const clipBytes = 64 << 10

// Handler takes one dictation per request.
func Handler(dir string, recognise session.Recogniser) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s, err := session.Open(dir, recognise)
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		defer s.Close()
		for seq := 0; ; seq++ {
			clip := make([]byte, clipBytes)
			n, readErr := io.ReadFull(r.Body, clip)
			if n > 0 {
				if err := s.Feed(seq, clip[:n]); err != nil {
					slog.Error("clip refused", "err", err)
					return
				}
			}
			if readErr != nil {
				return
			}
		}
	}
}
