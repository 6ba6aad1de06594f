// Package turnstile uploads the passages counted at a stadium's gates.
package turnstile

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"log/slog"
	"sync"
	"time"
)

const batchSize = 500

// Passage is one person through one gate.
type Passage struct {
	Gate string
	At   time.Time
}

// Uploader compresses passages and stores them in batches.
type Uploader struct {
	store func(context.Context, []byte) error
	batch []Passage
	wg    sync.WaitGroup
	lanes chan struct{}
}

// NewUploader returns an Uploader that writes to store.
func NewUploader(store func(context.Context, []byte) error) *Uploader {
	return &Uploader{store: store, lanes: make(chan struct{}, 4)}
}

// Run uploads until in is closed.
func (u *Uploader) Run(ctx context.Context, in <-chan Passage) {
	tick := time.NewTicker(2 * time.Second)
	defer tick.Stop()
	defer u.wg.Wait()
	for {
		select {
		case p, ok := <-in:
			if !ok {
				u.flush(ctx)
				return
			}
			u.batch = append(u.batch, p)
			if len(u.batch) >= batchSize {
				u.flush(ctx)
			}
		case <-tick.C:
			u.flush(ctx)
		}
	}
}

func (u *Uploader) flush(ctx context.Context) {
	if len(u.batch) == 0 {
		return
	}
	batch := u.batch
	u.batch = nil
	u.lanes <- struct{}{}
	u.wg.Add(1)
	go func() {
		defer func() {
			<-u.lanes
			u.wg.Done()
		}()
		if err := u.send(ctx, batch); err != nil {
			slog.Error("passages lost", "count", len(batch), "err", err)
		}
	}()
}

func (u *Uploader) send(ctx context.Context, batch []Passage) error {
	var buf bytes.Buffer
	zw := gzip.NewWriter(&buf)
	if err := json.NewEncoder(zw).Encode(batch); err != nil {
		return err
	}
	if err := zw.Close(); err != nil {
		return err
	}
	return u.store(ctx, buf.Bytes())
}
