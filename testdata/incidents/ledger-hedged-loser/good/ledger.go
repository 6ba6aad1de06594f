package ledger

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"time"
)

type Reader struct{ Replicas [2]*sql.DB }

func (rd *Reader) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	id := r.FormValue("account")
	first := make(chan int64)
	for _, db := range rd.Replicas {
		go func() {
			var cents int64
			if db.QueryRowContext(ctx, "select cents from balance where id = ?", id).Scan(&cents) != nil {
				return
			}
			select {
			case first <- cents:
			case <-ctx.Done():
			}
		}()
	}
	select {
	case cents := <-first:
		fmt.Fprintln(w, cents)
	case <-time.After(2 * time.Second):
		w.WriteHeader(http.StatusGatewayTimeout)
	}
}
