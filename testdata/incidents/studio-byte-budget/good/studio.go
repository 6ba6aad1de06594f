package studio

import (
	"io"
	"log"
	"net/http"
	"time"

	"example.com/incidents/studio-byte-budget/good/budget"
)

type Intake struct {
	Transcode func([]byte)
	mem       budget.Bytes
}

func (in *Intake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	clip, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 8<<20))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	cost := len(clip) + 1<<20
	if !in.mem.Reserve(cost) {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	go func() {
		defer in.mem.Refund(cost)
		began := time.Now()
		in.Transcode(clip)
		log.Printf("%d bytes in %v", len(clip), time.Since(began))
	}()
	w.WriteHeader(http.StatusAccepted)
}
