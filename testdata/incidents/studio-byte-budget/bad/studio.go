package studio

import (
	"io"
	"log"
	"net/http"
	"time"
)

type Intake struct {
	Transcode func([]byte)
}

func (in *Intake) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	clip, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 8<<20))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	go func() { // fault: unboundedgo
		began := time.Now()
		in.Transcode(clip)
		log.Printf("%d bytes in %v", len(clip), time.Since(began))
	}()
	w.WriteHeader(http.StatusAccepted)
}
