package poolkit

import (
	"errors"
	"fmt"
)

// Test for these with [errors.Is]: the errors that are returned wrap them, and
// name the pool or scheduler.
var (
	// ErrRejected means that a full pool or scheduler refused the task.
	ErrRejected = errors.New("full, task rejected")
	// ErrShutdown means that the pool or scheduler was shut down before the
	// task could run.
	ErrShutdown = errors.New("shut down")
	// ErrDiscarded means that a full pool's policy dropped the task unrun.
	ErrDiscarded = errors.New("full, task discarded")
)

var errNilTask = errors.New("poolkit: the task is nil")

func poolError(name string, err error) error {
	return fmt.Errorf("poolkit: pool %q: %w", name, err)
}

func schedulerError(name string, err error) error {
	return fmt.Errorf("poolkit: scheduler %q: %w", name, err)
}
