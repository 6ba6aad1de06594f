package main

import (
	"context"
	"sync/atomic"
	"time"
)

// The database saves 400 orders a second, so a full queue is half a second of
// work.
const (
	connections = 8
	writeTime   = 20 * time.Millisecond
	queueSize   = 200
)

// A database stands in for a real one: a few connections, and slow writes.
type database struct {
	busy  chan struct{}
	write func(ctx context.Context, order []byte)
	saved atomic.Int64
}

func newDatabase() *database {
	return &database{
		busy:  make(chan struct{}, connections),
		write: func(context.Context, []byte) { time.Sleep(writeTime) },
	}
}

func (db *database) save(ctx context.Context, order []byte) {
	db.busy <- struct{}{}
	defer func() { <-db.busy }()
	db.write(ctx, order)
	db.saved.Add(1)
}
