// Package lottery registers entries for the draw.
package lottery

import "net/http"

const backlog = 500

// Entry is one player's numbers.
type Entry struct{ Player, Numbers string }

// Office takes entries.
type Office struct {
	entries chan Entry
}

// Open starts the clerks.
func Open(clerks int, register func(Entry)) *Office {
	o := &Office{entries: make(chan Entry, backlog)}
	for range clerks {
		go func() {
			for e := range o.entries {
				register(e)
			}
		}()
	}
	return o
}

func (o *Office) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	e := Entry{Player: r.FormValue("player"), Numbers: r.FormValue("numbers")}
	select {
	case o.entries <- e:
		w.WriteHeader(http.StatusAccepted)
	default:
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
