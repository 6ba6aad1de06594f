package poolkit

import (
	"context"
	"runtime/pprof"
	"strconv"
)

const (
	poolLabel   = "pool"
	workerLabel = "worker"
	groupLabel  = "group"
)

// identity returns a worker's name, and a context with its pprof labels alone.
func (p *Pool) identity(id int) (string, context.Context) {
	factory := p.config.Factory
	var labels []string
	for key, value := range factory.Labels {
		labels = append(labels, key, value)
	}
	name := p.config.Name
	if factory.Group != "" {
		name += "-" + factory.Group
		labels = append(labels, groupLabel, factory.Group)
	}
	name += "-" + strconv.Itoa(id)
	labels = append(labels, poolLabel, p.config.Name, workerLabel, name)
	return name, pprof.WithLabels(context.Background(), pprof.Labels(labels...))
}

// A labelCache is a context for [pprof.SetGoroutineLabels] alone, which asks it
// for one key. Remembering the answer halves the cost of restoring a worker's
// labels after every task.
type labelCache struct {
	context.Context
	labels any
}

func (c *labelCache) Value(key any) any {
	if c.labels == nil {
		c.labels = c.Context.Value(key)
	}
	return c.labels
}
