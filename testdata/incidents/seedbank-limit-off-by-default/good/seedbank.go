// Package seedbank mirrors a seed vault's specimen scans to a second site.
package seedbank

import (
	"context"
	"fmt"
	"time"

	"example.com/incidents/seedbank-limit-off-by-default/good/mirror"
)

// Catalogue lists the scans that changed.
type Catalogue interface {
	ChangedSince(ctx context.Context, t time.Time) ([]string, error)
}

// Sync copies every scan that changed after since.
func Sync(ctx context.Context, c Catalogue, vault, backup mirror.Bucket, since time.Time) error {
	names, err := c.ChangedSince(ctx, since)
	if err != nil {
		return fmt.Errorf("seedbank: %w", err)
	}
	return mirror.Copy(ctx, vault, backup, names, mirror.Options{Prefix: "scans/"})
}
