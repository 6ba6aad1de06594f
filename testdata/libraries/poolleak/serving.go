//poolvet:file-ignore unnamedworker,rawgo those rules have fixtures of their own

package poolleak

import (
	"context"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/panjf2000/ants/v2"
)

type prober struct{ pool *ants.Pool }

func (p *prober) probe() {
	if err := p.pool.Submit(func() { log.Print("probing") }); err != nil {
		log.Print(err)
	}
}

func (p *prober) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
			p.probe()
		}
	}
}

func (p *prober) probeAll(ctx context.Context, targets <-chan string) {
	for {
		select {
		case <-ctx.Done():
			return
		case _, more := <-targets:
			if !more {
				return
			}
			p.probe()
		}
	}
}

// The pool of a service lasts as long as the program.
func WatchUntilShutdown(ctx context.Context) {
	pool, err := ants.NewPool(8)
	if err != nil {
		return
	}
	p := &prober{pool}
	p.watch(ctx)
}

func ProbeOneBatch(ctx context.Context, targets <-chan string) {
	pool, _ := ants.NewPool(8) // want `poolleak: the workers of pool are never shut down`
	p := &prober{pool}
	p.probeAll(ctx, targets)
}

func WatchForRequest(_ http.ResponseWriter, r *http.Request) {
	pool, _ := ants.NewPool(8) // want `poolleak: the workers of pool are never shut down`
	p := &prober{pool}
	p.watch(r.Context())
}

func servePackets(conn net.PacketConn, pool *ants.Pool) {
	for {
		packet := make([]byte, 512)
		if _, _, err := conn.ReadFrom(packet); err != nil {
			return
		}
		if err := pool.Submit(func() { log.Print(packet) }); err != nil {
			log.Print(err)
		}
	}
}

func ListenInBackground(address string) error {
	conn, err := net.ListenPacket("udp", address)
	if err != nil {
		return err
	}
	pool, _ := ants.NewPool(8)
	go servePackets(conn, pool)
	return nil
}

func FailsBeforeServing(address string) error {
	pool, _ := ants.NewPool(8) // want `poolleak: the workers of pool are left running by the return`
	conn, err := net.ListenPacket("udp", address)
	if err != nil {
		return err
	}
	go servePackets(conn, pool)
	return nil
}
