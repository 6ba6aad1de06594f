// Package gallery makes thumbnails of uploaded pictures.
package gallery

import "net/http"

// Studio makes thumbnails.
type Studio struct {
	jobs chan string
}

// Open starts a Studio.
func Open(shrink func(picture string)) *Studio {
	s := &Studio{jobs: make(chan string, 64)}
	go func() {
		for picture := range s.jobs {
			shrink(picture)
		}
	}()
	return s
}

func (s *Studio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	picture := r.FormValue("picture")
	select {
	case s.jobs <- picture:
	case <-r.Context().Done():
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
