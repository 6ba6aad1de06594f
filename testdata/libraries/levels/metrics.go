package levels

import "net/http"

type Meter interface {
	AddRequestMetric(path string)
	PushMetrics(path string)
	RecordMetric(path string) error
}

type Site struct{ meter Meter }

func (s *Site) RecordsMetricWarning(_ http.ResponseWriter, r *http.Request) {
	go s.meter.AddRequestMetric(r.URL.Path) // want `unboundedgo`
}

func (s *Site) PushesMetricsError(_ http.ResponseWriter, r *http.Request) {
	go s.meter.PushMetrics(r.URL.Path) // want `unboundedgo`
}

func recordLatency(path string) { http.Get("http://localhost/latency" + path) }

func RecordsMetricRemotelyError(_ http.ResponseWriter, r *http.Request) {
	go recordLatency(r.URL.Path) // want `unboundedgo`
}

func (s *Site) StoresMetricError(_ http.ResponseWriter, r *http.Request) {
	go s.meter.RecordMetric(r.URL.Path) // want `unboundedgo`
}
