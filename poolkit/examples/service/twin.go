package main

import "context"

// saveInBackground is what the service must not do. It never refuses, so under
// overload each order waits in a goroutine of its own until memory runs out.
func (db *database) saveInBackground(ctx context.Context, order []byte) error {
	//poolvet:ignore rawgo,unboundedgo the twin exists to show this fault
	go db.save(context.WithoutCancel(ctx), order)
	return nil
}
