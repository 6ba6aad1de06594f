package tests

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/poolvet/poolvet/poolkit"
)

const modelKeepAlive = 10 * time.Second

// A model is the pool's specification, written without any concurrency. Its
// runs are too short for a queued task to age.
type model struct {
	core, max, capacity int
	policy              string
	ranked, coreTimeout bool

	state          poolkit.State
	running        []int
	idle           []time.Duration // how long each has been idle, longest first
	queue, blocked []waiting
	completed      uint64
}

type waiting struct {
	id       int
	priority int8
}

func (m *model) workers() int  { return len(m.running) + len(m.idle) }
func (m *model) expires() bool { return m.workers() > m.core || m.coreTimeout }

func (m *model) enqueue(task waiting) {
	m.queue = append(m.queue, task)
	slices.SortStableFunc(m.queue, func(a, b waiting) int { return int(b.priority - a.priority) })
}

func (m *model) admit(task waiting) bool {
	switch {
	case m.workers() < max(m.core, 1):
	case len(m.idle) > 0:
		m.idle = m.idle[:len(m.idle)-1]
	case len(m.queue) < m.capacity:
		m.enqueue(task)
		return true
	case m.workers() >= m.max:
		return false
	}
	m.running = append(m.running, task.id)
	return true
}

func (m *model) submit(task waiting) string {
	if !m.ranked {
		task.priority = 0
	}
	switch {
	case m.state != poolkit.Running:
		return "closed"
	case m.admit(task):
		return "accepted"
	case m.policy == "block":
		m.blocked = append(m.blocked, task)
	case m.policy == "discard-oldest":
		m.enqueue(task)
		least := m.queue[len(m.queue)-1].priority
		victim := slices.IndexFunc(m.queue, func(w waiting) bool { return w.priority == least })
		m.queue = slices.Delete(m.queue, victim, victim+1)
		return "discarded"
	}
	return map[string]string{"abort": "rejected", "caller-runs": "ran-on-caller", "discard": "discarded", "block": "blocked"}[m.policy]
}

func (m *model) settle() {
	for {
		switch {
		case len(m.idle) > 0 && (m.workers() > m.max || m.state != poolkit.Running && len(m.queue) == 0 ||
			m.expires() && m.idle[0] >= modelKeepAlive):
			m.idle = m.idle[1:]
		case len(m.queue) > 0 && (len(m.idle) > 0 || m.workers() < m.core):
			m.admit(m.queue[0])
			m.queue = m.queue[1:]
		case len(m.blocked) > 0 && m.admit(m.blocked[0]):
			m.blocked = m.blocked[1:]
		default:
			if m.state != poolkit.Running && m.workers() == 0 {
				m.state = poolkit.Terminated
			}
			return
		}
	}
}

func (m *model) shutDown(state poolkit.State) {
	m.state, m.blocked = max(m.state, state), nil
}

func (m *model) drawSize(t *rapid.T) (core, limit int) {
	core = rapid.IntRange(0, 3).Draw(t, "core")
	if core == 0 && m.capacity > 0 {
		return 0, 1
	}
	return core, rapid.IntRange(max(core, 1), 5).Draw(t, "max")
}

func drawModel(t *rapid.T) (*model, poolkit.Config) {
	m := &model{capacity: rapid.IntRange(0, 3).Draw(t, "capacity"), coreTimeout: rapid.Bool().Draw(t, "core timeout")}
	m.core, m.max = m.drawSize(t)
	queue, names := poolkit.Handoff(), []string{"block", "abort", "caller-runs", "discard"}
	if m.capacity > 0 {
		queue, names = poolkit.FIFO(m.capacity), append(names, "discard-oldest")
		if m.ranked = rapid.Bool().Draw(t, "ranked"); m.ranked {
			queue = poolkit.PriorityQueue(m.capacity)
		}
	}
	m.policy = rapid.SampledFrom(names).Draw(t, "policy")
	return m, poolkit.Config{
		Name: "model", CoreWorkers: m.core, MaxWorkers: m.max, KeepAlive: modelKeepAlive,
		CoreTimeout: m.coreTimeout, Queue: queue, OnFull: policies[m.policy],
	}
}

func TestPoolFollowsItsModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			m, config := drawModel(t)
			r, err := newRig(config)
			require.NoError(t, err)
			defer r.close()
			for id := range 60 {
				m.step(t, r, id)
				m.settle()
				require.Equal(t, view{m.workers(), len(m.queue), sorted(m.running), m.state.String()}, r.view())
				stats := r.pool.Stats()
				require.Equal(t, len(m.running), stats.Active)
				require.Equal(t, len(m.blocked), stats.Blocked)
				require.Equal(t, m.completed, stats.Completed)
			}
		})
	})
}

// step does one random thing to both the model and the pool.
func (m *model) step(t *rapid.T, r *rig, id int) {
	ops := []string{"submit", "submit", "finish", "submit", "finish", "submit", "sleep", "resize", "prestart"}
	if id > 45 {
		ops = append(ops, "shutdown", "shutdown-now")
	}
	switch op := rapid.SampledFrom(ops).Draw(t, "op"); {
	case op == "submit":
		priority := rapid.Int8Range(-1, 1).Draw(t, "priority")
		require.Equal(t, m.submit(waiting{id, priority}), r.submit(id, priority))
	case op == "finish" && len(m.running) > 0:
		i := rapid.IntRange(0, len(m.running)-1).Draw(t, "task")
		r.finish(m.running[i], rapid.SampledFrom([]func(){nothing, mishaps["panic"], mishaps["goexit"]}).Draw(t, "end"))
		m.running, m.idle = slices.Delete(m.running, i, i+1), append(m.idle, 0)
		m.completed++
	case op == "sleep":
		d := time.Duration(rapid.IntRange(1, 10).Draw(t, "seconds")) * time.Second
		time.Sleep(d)
		for i := range m.idle {
			m.idle[i] += d
		}
	case op == "resize" && m.state == poolkit.Running:
		if !m.expires() {
			clear(m.idle)
		}
		m.core, m.max = m.drawSize(t)
		require.NoError(t, r.pool.Resize(m.core, m.max))
	case op == "prestart" && m.state == poolkit.Running:
		missing := max(0, m.core-m.workers())
		m.idle = append(m.idle, make([]time.Duration, missing)...)
		require.Equal(t, missing, r.pool.Prestart())
	case op == "shutdown":
		m.shutDown(poolkit.Shutdown)
		r.pool.Shutdown()
	case op == "shutdown-now":
		queued := []int{}
		for _, task := range m.queue {
			queued = append(queued, task.id)
		}
		m.shutDown(poolkit.Stop)
		m.queue = nil
		require.Equal(t, queued, r.shutdownNow())
	}
}
