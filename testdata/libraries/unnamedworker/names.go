package unnamedworker

import (
	"context"
	"runtime/pprof"
	"sync"

	"github.com/Jeffail/tunny"
	"github.com/alitto/pond/v2"
	"github.com/bytedance/gopkg/util/gopool"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
)

func send(string) {}

func Blank(ctx context.Context, pool *poolkit.Pool, run func(context.Context) error) {
	poolkit.Start(ctx, "", run)                                       // want `unnamedworker: poolkit.Start is given no name`
	poolkit.NewScheduler(pool, poolkit.SchedulerConfig{Capacity: 10}) // want `unnamedworker`
	gopool.NewPool("", 8, gopool.NewConfig())                         // want `unnamedworker` `unboundedqueue`
}

func NamedByCaller(name string) (*poolkit.Pool, error) { return poolkit.New(poolkit.IOBound(name, 64)) }

func NamedLater(name string) (*poolkit.Pool, error) {
	config := poolkit.CPUBound("", 64)
	config.Name = name
	return poolkit.New(config)
}

type Mailer struct{ pool *ants.Pool }

func NewMailer() (*Mailer, error) {
	pool, err := ants.NewPool(8) // want `unnamedworker: pool is long-lived`
	return &Mailer{pool}, err
}

func (m *Mailer) Send(to string) error { return m.pool.Submit(func() { send(to) }) }

var thumbnails = pond.NewPool(8, pond.WithQueueSize(64)) // want `unnamedworker: thumbnails is long-lived`

func Thumbnail(path string) { thumbnails.Submit(func() { send(path) }) }

var hashes = tunny.NewFunc(4, func(in any) any { return in }) // want `unnamedworker`

type Labelled struct{ pool *ants.Pool }

func NewLabelled() (*Labelled, error) {
	pool, err := ants.NewPool(8)
	return &Labelled{pool}, err
}

func (l *Labelled) Send(ctx context.Context, to string) error {
	return l.pool.Submit(func() {
		pprof.Do(ctx, pprof.Labels("pool", "mail"), func(context.Context) { send(to) })
	})
}

func labelled(task func()) func() {
	return func() { pprof.Do(context.Background(), pprof.Labels("pool", "sms"), func(context.Context) { task() }) }
}

var texts = pond.NewPool(8, pond.WithQueueSize(64))

func Text(to string) { texts.Submit(labelled(func() { send(to) })) }

func ShortLived(addresses []string) {
	pool := pond.NewPool(8, pond.WithQueueSize(64))
	for _, to := range addresses {
		pool.Submit(func() { send(to) })
	}
	pool.StopAndWait()
}

type Workers struct{ letters chan string }

func (w *Workers) work() {
	for to := range w.letters {
		send(to)
	}
}

func (w *Workers) Start(n int) {
	for range n {
		go w.work() // want `unnamedworker: these workers outlive their function`
	}
}

func (w *Workers) StartLabelled(ctx context.Context, n int) {
	for range n {
		go func() {
			pprof.SetGoroutineLabels(pprof.WithLabels(ctx, pprof.Labels("pool", "mail")))
			w.work()
		}()
	}
}

func (w *Workers) StartInheriting(ctx context.Context, n int) {
	pprof.Do(ctx, pprof.Labels("pool", "mail"), func(context.Context) {
		for range n {
			go w.work()
		}
	})
}

func (w *Workers) Run(n int) {
	var wg sync.WaitGroup
	for range n {
		wg.Go(w.work)
	}
	wg.Wait()
}
