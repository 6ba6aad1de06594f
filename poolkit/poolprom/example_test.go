package poolprom_test

import (
	"log"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/poolvet/poolvet/poolkit"
	"github.com/poolvet/poolvet/poolkit/poolprom"
)

func ExampleNewCollector() {
	config := poolkit.IOBound("orders", 1024)
	config.MeasureTimes = true
	pool, err := poolkit.New(config)
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = pool.Close() }()

	prometheus.MustRegister(poolprom.NewCollector(pool))
}
