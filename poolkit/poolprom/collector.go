// Package poolprom exports the statistics of poolkit pools to Prometheus.
package poolprom

import (
	"github.com/prometheus/client_golang/prometheus"

	"github.com/poolvet/poolvet/poolkit"
)

// NewCollector returns a collector for one pool, whose name is the label "pool"
// of every metric. Register one for each pool; two with the same name conflict.
// The two histograms appear only if the pool has MeasureTimes.
func NewCollector(pool *poolkit.Pool) prometheus.Collector { return collector{pool} }

type collector struct{ pool *poolkit.Pool }

// Describe can collect, because a pool's set of metrics never changes.
func (c collector) Describe(descs chan<- *prometheus.Desc) { prometheus.DescribeByCollect(c, descs) }

func (c collector) Collect(metrics chan<- prometheus.Metric) {
	s := c.pool.Stats()
	out := output{metrics, prometheus.Labels{"pool": s.Name}}

	out.gauge("workers", "Workers, busy or idle.", s.Workers)
	out.gauge("workers_active", "Workers that have a task.", s.Active)
	out.gauge("workers_peak", "The most workers that the pool has had at once.", s.PeakWorkers)
	out.gauge("workers_core", "The pool's CoreWorkers.", s.CoreWorkers)
	out.gauge("workers_max", "The pool's MaxWorkers.", s.MaxWorkers)
	out.gauge("queue_length", "Tasks in the queue.", s.Queued)
	out.gauge("queue_capacity", "Tasks that the queue can hold.", s.Capacity)
	out.gauge("submitters_blocked", "Submitters that wait for room.", s.Blocked)

	states := out.describe("state", "1 for the state that the pool is in, and 0 for the others.", "state")
	for state := poolkit.Running; state <= poolkit.Terminated; state++ {
		current := 0.0
		if state == s.State {
			current = 1
		}
		out.send(prometheus.NewConstMetric(states, prometheus.GaugeValue, current, state.String()))
	}

	tasks := out.describe("tasks_total", "Accepted tasks that are over, by what became of them.", "outcome")
	out.count(tasks, s.Completed, "completed")
	out.count(tasks, s.CallerRan, "caller_ran")
	out.count(tasks, s.Discarded, "discarded")
	out.count(tasks, s.Cancelled, "cancelled")
	out.count(tasks, s.Drained, "drained")
	out.count(out.describe("rejections_total", "Submits that failed because the pool was full."), s.Rejected)
	out.count(out.describe("panics_total", "Panics and Goexit calls in tasks and hooks."), s.Panicked)

	out.histogram("queue_wait_seconds", "Time from the submit of a task to its start.", s.QueueWait)
	out.histogram("task_duration_seconds", "Time that a task ran.", s.RunTime)
}

// output sends the metrics of one pool.
type output struct {
	metrics chan<- prometheus.Metric
	labels  prometheus.Labels
}

func (o output) describe(name, help string, variableLabels ...string) *prometheus.Desc {
	return prometheus.NewDesc("poolkit_"+name, help, variableLabels, o.labels)
}

// send passes an error on to the registry, which reports it.
func (o output) send(metric prometheus.Metric, err error) {
	if err != nil {
		metric = prometheus.NewInvalidMetric(prometheus.NewInvalidDesc(err), err)
	}
	o.metrics <- metric
}

func (o output) gauge(name, help string, value int) {
	o.send(prometheus.NewConstMetric(o.describe(name, help), prometheus.GaugeValue, float64(value)))
}

func (o output) count(desc *prometheus.Desc, value uint64, labelValues ...string) {
	o.send(prometheus.NewConstMetric(desc, prometheus.CounterValue, float64(value), labelValues...))
}

func (o output) histogram(name, help string, h poolkit.Histogram) {
	if len(h.Buckets) == 0 {
		return
	}
	buckets := make(map[float64]uint64, len(h.Buckets))
	for _, bucket := range h.Buckets {
		buckets[bucket.UpperBound.Seconds()] = bucket.Count
	}
	o.send(prometheus.NewConstHistogram(o.describe(name, help), h.Count, h.Seconds, buckets))
}
