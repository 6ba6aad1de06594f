// Package removals prices a house move, item by item.
package removals

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

const estimators = 6

// Tariff knows the cost of moving a thing.
type Tariff interface {
	Pence(ctx context.Context, item string) (int, error)
}

type estimate struct {
	item  string
	pence int
	err   error
}

// Quoter is the quotation endpoint.
type Quoter struct{ Tariff Tariff }

func (q *Quoter) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var items []string
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, 64<<10)).Decode(&items); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	total, err := q.total(r.Context(), items)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, total)
}

func (q *Quoter) total(ctx context.Context, items []string) (int, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	todo := make(chan string, len(items))
	for _, item := range items {
		todo <- item
	}
	close(todo)

	estimates := make(chan estimate)
	for range estimators {
		go func() {
			for item := range todo {
				pence, err := q.Tariff.Pence(ctx, item)
				select {
				case estimates <- estimate{item, pence, err}:
				case <-ctx.Done():
					return
				}
			}
		}()
	}

	sum := 0
	for range items {
		var e estimate
		select {
		case e = <-estimates:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
		if e.err != nil {
			return 0, fmt.Errorf("price %s: %w", e.item, e.err)
		}
		sum += e.pence
	}
	return sum, nil
}
