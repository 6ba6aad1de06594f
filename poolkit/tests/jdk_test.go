package tests

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

type scenario struct {
	Core, Max, Capacity int
	Policy              string
	Steps               []step
}

type step struct {
	Op, Result, State                 string
	Task, Started, Core, Max, Workers int
	Evicted                           *int
	Running, Queued, Returned         []int
}

func TestJDKTraces(t *testing.T) {
	data, err := os.ReadFile("testdata/jdk-traces/traces.jsonl")
	require.NoError(t, err)
	lines := bytes.Split(bytes.TrimSpace(data), []byte("\n"))
	require.Len(t, lines, 150)
	for i, line := range lines {
		var s scenario
		require.NoError(t, json.Unmarshal(line, &s))
		t.Run(fmt.Sprint("line ", i+1), func(t *testing.T) {
			// Only ShutdownNow shows the queue's order, so each step gets a run
			// that ends with it.
			for n := range s.Steps {
				synctest.Test(t, func(t *testing.T) { replay(t, s, s.Steps[:n+1]) })
			}
		})
	}
}

func replay(t *testing.T, s scenario, steps []step) {
	config := poolkit.Config{
		Name: "jdk", CoreWorkers: s.Core, MaxWorkers: s.Max, KeepAlive: time.Hour,
		Queue: poolkit.Handoff(), OnFull: policies[s.Policy],
	}
	if s.Capacity > 0 {
		config.Queue = poolkit.FIFO(s.Capacity)
	}
	r, err := newRig(config)
	require.NoError(t, err)
	defer r.close()

	for i, step := range steps {
		switch step.Op {
		case "submit":
			if step.Evicted != nil {
				step.Result = "discarded" // the queue's content tells which task that was
			}
			require.Equal(t, step.Result, r.submit(step.Task, 0), "step %d", i)
		case "finish":
			r.finish(step.Task, nothing)
		case "prestart":
			require.Equal(t, step.Started, r.pool.Prestart(), "step %d", i)
		case "resize":
			require.NoError(t, r.pool.Resize(step.Core, step.Max))
		case "shutdown":
			r.pool.Shutdown()
		case "shutdown-now":
			require.Equal(t, step.Returned, r.shutdownNow(), "step %d", i)
		default:
			t.Fatalf("unknown op %q", step.Op)
		}
		require.Equal(t, view{step.Workers, len(step.Queued), step.Running, step.State}, r.view(), "step %d", i)
	}
	require.Equal(t, steps[len(steps)-1].Queued, r.shutdownNow())
}
