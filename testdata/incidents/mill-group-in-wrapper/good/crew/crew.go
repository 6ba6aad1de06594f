// Package crew runs tasks and keeps their first error.
package crew

import "golang.org/x/sync/errgroup"

// Crew is a set of running tasks.
type Crew struct {
	group *errgroup.Group
}

// New returns an idle Crew.
func New(size int) *Crew {
	g := new(errgroup.Group)
	g.SetLimit(size)
	return &Crew{group: g}
}

// Run starts task.
func (c *Crew) Run(task func() error) { c.group.Go(task) }

// Finish waits for the tasks.
func (c *Crew) Finish() error { return c.group.Wait() }
