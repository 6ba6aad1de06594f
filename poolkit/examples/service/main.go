// Service is an order service that survives overload. It saves orders on a pool,
// answers 503 when that is full, reports progress on a schedule, serves metrics,
// and on SIGTERM saves every order that it has accepted before it exits.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/poolvet/poolvet/poolkit"
)

const drainTimeout = 10 * time.Second

func main() {
	address := flag.String("addr", "127.0.0.1:8080", "address to listen on")
	twin := flag.Bool("twin", false, "start a goroutine for each order instead, to compare")
	flag.Parse()

	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("http://%s\n", listener.Addr())

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	if err := serve(ctx, listener, newDatabase(), *twin); err != nil {
		log.Fatal(err)
	}
}

// serve runs the service until ctx ends, and then drains it.
func serve(ctx context.Context, listener net.Listener, db *database, twin bool) error {
	pool, err := poolkit.New(poolkit.Config{
		Name:         "orders",
		CoreWorkers:  connections, // more would only wait for the database
		Queue:        poolkit.FIFO(queueSize),
		MeasureTimes: true,
	})
	if err != nil {
		return err
	}
	defer pool.Shutdown()

	stopReports, err := reportProgress(ctx, db)
	if err != nil {
		return err
	}
	defer stopReports()

	accept := func(ctx context.Context, order []byte) error {
		return pool.Execute(ctx, func(ctx context.Context) { db.save(ctx, order) })
	}
	if twin {
		accept = db.saveInBackground
	}
	server := &http.Server{Handler: routes(pool, accept), ReadTimeout: 5 * time.Second}
	ctx, serverFailed := context.WithCancel(ctx)
	defer serverFailed()
	listening := poolkit.Start(ctx, "http", func(context.Context) error {
		defer serverFailed()
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})

	<-ctx.Done()
	return errors.Join(drain(server, pool), listening.Wait())
}

// drain stops the source of tasks first, and then the pool.
func drain(server *http.Server, pool *poolkit.Pool) error {
	ctx, cancel := context.WithTimeout(context.Background(), drainTimeout)
	defer cancel()
	err := server.Shutdown(ctx)
	pool.Shutdown()
	if pool.AwaitTermination(ctx) != nil {
		return fmt.Errorf("gave up on %d queued orders", len(pool.ShutdownNow()))
	}
	return err
}

// reportProgress logs on a pool of its own, so that a full orders pool does not
// silence it.
func reportProgress(ctx context.Context, db *database) (stop func(), err error) {
	pool, err := poolkit.New(poolkit.Dedicated("reports", 1))
	if err != nil {
		return nil, err
	}
	scheduler, err := poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Name: "progress", Capacity: 1})
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	stop = func() {
		_ = scheduler.Close()
		_ = pool.Close()
	}
	_, err = scheduler.AtFixedRate(ctx, 5*time.Second, 5*time.Second, func(ctx context.Context) error {
		slog.InfoContext(ctx, "progress", "saved", db.saved.Load())
		return nil
	})
	if err != nil {
		stop()
		return nil, err
	}
	return stop, nil
}
