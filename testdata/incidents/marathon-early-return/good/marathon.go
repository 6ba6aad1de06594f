// Package marathon imports the finishing times that timing mats upload.
package marathon

import (
	"context"
	"database/sql"
	"encoding/csv"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"sync"
	"time"
)

type finish struct {
	bib  string
	took time.Duration
}

// Importer is an http.Handler for CSV files of bib and time.
type Importer struct {
	DB *sql.DB
}

func (im *Importer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := im.load(r.Context(), r.Body); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	w.WriteHeader(http.StatusNoContent)
}

func (im *Importer) load(ctx context.Context, file io.Reader) error {
	finishes := make(chan finish, 64)
	var wg sync.WaitGroup
	for i := 0; i < 6; i++ {
		wg.Add(1)
		go func() {
			defer wg.Done()
			for f := range finishes {
				im.save(ctx, f)
			}
		}()
	}
	defer func() {
		close(finishes)
		wg.Wait()
	}()

	rows := csv.NewReader(file)
	rows.FieldsPerRecord = 2
	for {
		row, err := rows.Read()
		if err == io.EOF {
			break
		}
		if err != nil {
			return err
		}
		took, err := time.ParseDuration(row[1])
		if err != nil {
			return fmt.Errorf("bib %s: %w", row[0], err)
		}
		finishes <- finish{bib: row[0], took: took}
	}
	return nil
}

func (im *Importer) save(ctx context.Context, f finish) {
	_, err := im.DB.ExecContext(ctx, "UPDATE runners SET millis = ? WHERE bib = ?", f.took.Milliseconds(), f.bib)
	if err != nil {
		slog.Error("time not saved", "bib", f.bib, "err", err)
	}
}
