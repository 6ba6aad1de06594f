// Package gallery makes thumbnails of uploaded pictures.
package gallery

import (
	"net/http"
	"sync"
)

// Studio makes thumbnails.
type Studio struct {
	jobs  chan string
	mu    sync.Mutex
	spill []string
}

// Open starts a Studio.
func Open(shrink func(picture string)) *Studio {
	s := &Studio{jobs: make(chan string, 64)}
	go func() {
		for picture := range s.jobs {
			shrink(picture)
			s.refill()
		}
	}()
	return s
}

func (s *Studio) refill() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.spill) > 0 && len(s.jobs) < cap(s.jobs) {
		s.jobs <- s.spill[0]
		s.spill = s.spill[1:]
	}
}

func (s *Studio) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	picture := r.FormValue("picture")
	s.mu.Lock()
	defer s.mu.Unlock()
	select {
	case s.jobs <- picture:
	default:
		s.spill = append(s.spill, picture) // fault: unboundedqueue
	}
	w.WriteHeader(http.StatusAccepted)
}
