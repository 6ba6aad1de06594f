package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"gonum.org/v1/plot/plotter"

	"github.com/poolvet/poolvet/poolkit"
)

const (
	rate      = 4000 // requests a second; the service can save 400
	duration  = 15 * time.Second
	requests  = rate * int(duration/time.Second)
	clients   = 16
	orderSize = 4 << 10
)

// A run is one load test of one service.
type run struct {
	name   string
	url    string
	client *http.Client
	start  time.Time

	accepted, refused  atomic.Int64
	memory, goroutines plotter.XYs // over seconds
}

func (r *run) load(ctx context.Context) error {
	pool, err := poolkit.New(poolkit.Dedicated("clients", clients))
	if err != nil {
		return err
	}
	defer pool.Shutdown()
	sampler := poolkit.Start(ctx, "sampler", r.sampleUntilStopped)

	order := make([]byte, orderSize)
	due := func(yield func(int) bool) {
		for i := 0; i < requests && yield(i); i++ {
			time.Sleep(time.Until(r.start.Add(time.Duration(i) * time.Second / rate)))
		}
	}
	err = poolkit.ForEachSeq(ctx, pool, due, func(ctx context.Context, _ int) error {
		status, _, err := r.request(ctx, http.MethodPost, "/orders", order)
		switch {
		case err != nil:
			return err
		case status == http.StatusAccepted:
			r.accepted.Add(1)
		case status == http.StatusServiceUnavailable:
			r.refused.Add(1)
		default:
			return fmt.Errorf("unexpected status %d", status)
		}
		return nil
	})
	sampler.Stop()
	return errors.Join(err, sampler.Wait(), r.sample(ctx))
}

func (r *run) sampleUntilStopped(ctx context.Context) error {
	for ctx.Err() == nil {
		if err := r.sample(ctx); err != nil && ctx.Err() == nil {
			return err
		}
		time.Sleep(200 * time.Millisecond)
	}
	return nil
}

func (r *run) sample(ctx context.Context) error {
	_, page, err := r.request(ctx, http.MethodGet, "/metrics", nil)
	if err != nil {
		return err
	}
	resident, residentErr := metric(page, "process_resident_memory_bytes")
	goroutines, goroutinesErr := metric(page, "go_goroutines")
	seconds := time.Since(r.start).Seconds()
	r.memory = append(r.memory, plotter.XY{X: seconds, Y: resident / 1e6})
	r.goroutines = append(r.goroutines, plotter.XY{X: seconds, Y: goroutines})
	return errors.Join(residentErr, goroutinesErr)
}

func metric(page, name string) (float64, error) {
	for line := range strings.Lines(page) {
		if value, ok := strings.CutPrefix(line, name+" "); ok {
			return strconv.ParseFloat(strings.TrimSpace(value), 64)
		}
	}
	return 0, fmt.Errorf("the service does not export %s", name)
}

func (r *run) request(ctx context.Context, method, path string, body []byte) (status int, reply string, err error) {
	request, err := http.NewRequestWithContext(ctx, method, r.url+path, bytes.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	response, err := r.client.Do(request)
	if err != nil {
		return 0, "", err
	}
	data, err := io.ReadAll(response.Body)
	return response.StatusCode, string(data), errors.Join(err, response.Body.Close())
}
