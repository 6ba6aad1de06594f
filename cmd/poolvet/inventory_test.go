package main

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/poolvet/poolvet/internal/ruletest"
)

func TestInventoryOfPoolkit(t *testing.T) {
	t.Parallel()
	stdout, _ := run(t, ruletest.NewModule(t, `-- shop.go --
package shop

import (
	"context"

	"github.com/poolvet/poolvet/poolkit"
)

var reads, _ = poolkit.New(poolkit.IOBound("reads", 64))
var sums, _ = poolkit.New(poolkit.CPUBound("sums", 64))
var clock, _ = poolkit.NewScheduler(reads, poolkit.SchedulerConfig{Name: "clock", Capacity: 32})

func Run(ctx context.Context, given *poolkit.Pool, ids []int, save func(context.Context, int) error, sum func(context.Context, int) (int, error), log func()) {
	config := poolkit.IOBound("writes", 64)
	config.CoreWorkers = 50
	writes, _ := poolkit.New(config)
	poolkit.ForEach(ctx, writes, ids, save)
	poolkit.ForEach(ctx, given, ids, save)
	poolkit.Map(ctx, sums, ids, sum)
	reads.Go(log)
}

func Tuned(workers int) (*poolkit.Pool, error) {
	config := poolkit.IOBound("tuned", 64)
	if workers > 0 {
		config.CoreWorkers = workers
	}
	return poolkit.New(config)
}
`), 0, "poolvet", "inventory", "-disable=all")

	for item, bound := range map[string]string{
		`pool reads, named "reads"`:                "2 * GOMAXPROCS: the workers of poolkit.New",
		`pool sums, named "sums"`:                  "GOMAXPROCS + 1: the workers of poolkit.New",
		`pool writes in Run, named "writes"`:       "50: the workers of poolkit.New",
		`pool poolkit.New in Tuned, named "tuned"`: "not in sight: ",
		`queue clock, named "clock"`:               "32: made by poolkit.NewScheduler",
		"17:2: start save in Run":                  "50: runs on writes, as a batch of poolkit.ForEach",
		"18:2: start save in Run":                  "the limit of given: runs on given, as a batch of poolkit.ForEach",
		"start sum in Run":                         "GOMAXPROCS + 1: runs on sums, as a batch of poolkit.Map",
		"start log in Run":                         "2 * GOMAXPROCS: runs on reads",
	} {
		assert.Contains(t, stdout, item+"\n      "+bound)
	}
}

func TestInventoryOfWorkerThatReplacesItself(t *testing.T) {
	t.Parallel()
	stdout, _ := run(t, ruletest.NewModule(t, `-- crew.go --
package crew

type Crew struct{ tasks chan func() }

func (c *Crew) Start() {
	for range 4 {
		go c.work()
	}
}

func (c *Crew) Stop() { close(c.tasks) }

func (c *Crew) work() {
	defer func() {
		if recover() != nil {
			go c.work()
		}
	}()
	for task := range c.tasks {
		task()
	}
}
`), 0, "poolvet", "inventory", "-disable=all")

	assert.Contains(t, stdout, "start c.work in (*Crew).work\n      not in sight: a fixed count of calls")
}

func TestInventoryOfShardedPool(t *testing.T) {
	stdout, _ := run(t, ruletest.Module(t, "libraries"), 0, "poolvet", "inventory", "./calls")

	assert.Contains(t, stdout, "in AntsMultiSized\n      4 * 8: the workers of")
}

func TestInventoryOfBoundsThatAreNoPlainNumber(t *testing.T) {
	stdout, _ := run(t, ruletest.Module(t, "libraries"), 0, "poolvet", "inventory", "./bounds")

	for item, bound := range map[string]string{
		"pool pool in Tuned":  "not in sight: the workers of ants.NewPool, 8 until the call at bounds/bounds.go:16 changes that",
		"start work in Tuned": "the limit of pool: runs on pool",
		"start work in Bytes": "the limit of budget: takes a weight of budget before it starts",
		"start work in Slots": "4: takes slots before it starts",
		"start work in Lanes": "len(busy): one at a time, behind busy[lane]",
	} {
		assert.Regexp(t, regexp.QuoteMeta(item)+".*\n      "+regexp.QuoteMeta(bound), stdout)
	}
}
