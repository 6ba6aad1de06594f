// Package recall writes to the owners of cars whose model is recalled.
package recall

import (
	"context"
	"errors"
	"log/slog"
)

// Registry knows owners and can reach them.
type Registry interface {
	Owners(model string) ([]string, error)
	Write(owner, model string) error
}

// A job with no owner stands for the whole model.
type job struct {
	model, owner string
}

// Office works through recalls.
type Office struct {
	registry Registry
	jobs     chan job
}

// Open starts an Office that works until ctx ends.
func Open(ctx context.Context, registry Registry, clerks int) *Office {
	o := &Office{registry: registry, jobs: make(chan job, 100)}
	for range clerks {
		go o.clerk(ctx)
	}
	return o
}

// Recall schedules letters for every owner of the models.
func (o *Office) Recall(ctx context.Context, models []string) error {
	for _, model := range models {
		if err := o.enqueue(ctx, job{model: model}); err != nil {
			return err
		}
	}
	return nil
}

func (o *Office) enqueue(ctx context.Context, j job) error {
	select {
	case o.jobs <- j:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (o *Office) clerk(ctx context.Context) {
	for {
		select {
		case j := <-o.jobs:
			if err := o.process(ctx, j); err != nil {
				slog.Error("recall job failed", "model", j.model, "err", err)
			}
		case <-ctx.Done():
			return
		}
	}
}

func (o *Office) process(ctx context.Context, j job) error {
	if j.owner != "" {
		return o.registry.Write(j.owner, j.model)
	}
	owners, err := o.registry.Owners(j.model)
	if err != nil {
		return err
	}
	var errs []error
	for _, owner := range owners {
		errs = append(errs, o.process(ctx, job{model: j.model, owner: owner}))
	}
	return errors.Join(errs...)
}
