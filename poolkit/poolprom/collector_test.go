package poolprom_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/prometheus/client_golang/prometheus/testutil/promlint"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
	"github.com/poolvet/poolvet/poolkit/poolprom"
)

func newPool(t *testing.T, name string, measure bool) *poolkit.Pool {
	p, err := poolkit.New(poolkit.Config{
		Name: name, CoreWorkers: 1, Queue: poolkit.FIFO(2), MeasureTimes: measure,
		OnPanic: func(*poolkit.PanicError) {},
	})
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, p.Close()) })
	return p
}

func scrape(t *testing.T, url string) string {
	response, err := http.Get(url)
	require.NoError(t, err)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.NoError(t, response.Body.Close())
	require.Equal(t, http.StatusOK, response.StatusCode, string(body))
	return string(body)
}

func TestScrapeShowsAPoolFillingAndDraining(t *testing.T) {
	orders, odd := newPool(t, "orders", true), newPool(t, "a \"b\"\n", false)
	registry := prometheus.NewPedanticRegistry()
	registry.MustRegister(poolprom.NewCollector(orders), poolprom.NewCollector(odd))
	server := httptest.NewServer(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
	defer server.Close()

	gate := make(chan struct{})
	for orders.Go(func() { <-gate; panic("boom") }) == nil {
	}
	full := scrape(t, server.URL)
	close(gate)
	require.NoError(t, orders.Close())
	drained := scrape(t, server.URL)

	require.Subset(t, strings.Split(full, "\n"), []string{
		`poolkit_workers_active{pool="orders"} 1`,
		`poolkit_queue_length{pool="orders"} 2`,
		`poolkit_queue_capacity{pool="orders"} 2`,
		`poolkit_rejections_total{pool="orders"} 1`,
		`poolkit_state{pool="orders",state="running"} 1`,
		`poolkit_workers{pool="a \"b\"\n"} 0`,
	})
	require.Subset(t, strings.Split(drained, "\n"), []string{
		`poolkit_workers{pool="orders"} 0`,
		`poolkit_workers_peak{pool="orders"} 1`,
		`poolkit_tasks_total{outcome="completed",pool="orders"} 3`,
		`poolkit_panics_total{pool="orders"} 3`,
		`poolkit_state{pool="orders",state="running"} 0`,
		`poolkit_state{pool="orders",state="terminated"} 1`,
		`poolkit_queue_wait_seconds_bucket{pool="orders",le="60"} 3`,
		`poolkit_task_duration_seconds_count{pool="orders"} 3`,
	})
	require.NotContains(t, drained, `poolkit_task_duration_seconds_count{pool="a`)

	problems, err := promlint.New(strings.NewReader(drained)).Lint()
	require.NoError(t, err)
	require.Empty(t, problems)
}

func TestRegistryRefusesNamesThatCannotBeExported(t *testing.T) {
	registry := prometheus.NewRegistry()
	require.NoError(t, registry.Register(poolprom.NewCollector(newPool(t, "orders", false))))
	require.ErrorContains(t, registry.Register(poolprom.NewCollector(newPool(t, "orders", false))), "duplicate")
	require.ErrorContains(t, registry.Register(poolprom.NewCollector(newPool(t, "\xff", false))), "UTF-8")
}
