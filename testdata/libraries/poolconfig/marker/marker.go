// Package marker never waits for a semaphore, so an empty one only says no.
package marker

import (
	"context"

	"golang.org/x/sync/semaphore"
)

type key struct{}

func Nested(ctx context.Context) context.Context {
	return context.WithValue(ctx, key{}, semaphore.NewWeighted(0))
}

func IsOutermost(ctx context.Context) bool {
	return ctx.Value(key{}).(*semaphore.Weighted).TryAcquire(1)
}

var uploads = semaphore.NewWeighted(0) // want `limit of 0`

func MayUpload() bool { return uploads.TryAcquire(1) }

func NewLimiter() *semaphore.Weighted {
	return semaphore.NewWeighted(0) // want `limit of 0`
}
