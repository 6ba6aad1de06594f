// Package foundry runs casting simulations for its customers.
package foundry

import (
	"io"
	"log/slog"
	"net/http"

	"example.com/incidents/foundry-per-tenant-queues/good/fair"
)

// Service accepts moulds and simulates them in turn.
type Service struct {
	sched    *fair.Scheduler
	simulate func(customer string, mould []byte) error
}

// New starts a Service that lives as long as the process.
func New(solvers int, simulate func(string, []byte) error) *Service {
	s := &Service{sched: fair.New(), simulate: simulate}
	for range solvers {
		go s.solve()
	}
	return s
}

func (s *Service) solve() {
	for {
		job := s.sched.Next()
		if err := s.simulate(job.Tenant, job.Input); err != nil {
			slog.Error("simulation failed", "customer", job.Tenant, "err", err)
		}
	}
}

func (s *Service) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	mould, err := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	if !s.sched.Add(fair.Job{Tenant: r.Header.Get("X-Customer"), Input: mould}) {
		http.Error(w, "too many simulations waiting", http.StatusTooManyRequests)
		return
	}
	w.WriteHeader(http.StatusAccepted)
}
