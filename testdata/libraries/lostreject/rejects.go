//poolvet:file-ignore unnamedworker names have fixtures of their own

package lostreject

import (
	"context"
	"log"
	"net"
	"sync"
	"time"

	pondv1 "github.com/alitto/pond"
	"github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"
	"github.com/poolvet/poolvet/poolkit"
	"golang.org/x/sync/errgroup"
)

func send()                              {}
func deliver(context.Context)            {}
func price(context.Context) (int, error) { return 0, nil }

func newPool(name string, policy poolkit.Policy) *poolkit.Pool {
	pool, _ := poolkit.New(poolkit.Config{Name: name, CoreWorkers: 4, Queue: poolkit.FIFO(64), OnFull: policy})
	return pool
}

var (
	aborting, _ = poolkit.New(poolkit.IOBound("abort", 64))
	blocking, _ = poolkit.New(poolkit.Config{Name: "block", CoreWorkers: 4, Queue: poolkit.FIFO(64), OnFull: poolkit.Block})
	inline, _   = poolkit.New(poolkit.Config{Name: "inline", CoreWorkers: 4, Queue: poolkit.FIFO(64), OnFull: poolkit.CallerRuns})
	dropping, _ = poolkit.New(poolkit.Config{Name: "drop", CoreWorkers: 4, Queue: poolkit.FIFO(64), OnFull: poolkit.DiscardOldest})
	chosen      = newPool("chosen", poolkit.Block)
	other       = newPool("other", poolkit.Discard)
)

func Dropped(ctx context.Context, s *poolkit.Scheduler) {
	aborting.Go(send)                                 // want `lostreject: aborting.Go can refuse the task`
	_ = aborting.Execute(ctx, deliver)                // want `lostreject`
	defer aborting.Go(send)                           // want `lostreject`
	future, _ := poolkit.Submit(ctx, aborting, price) // want `lostreject`
	future.Get(ctx)
	poolkit.After(ctx, s, time.Second, price) // want `lostreject`
}

func Handled(ctx context.Context) error {
	if err := aborting.Go(send); err != nil {
		log.Print(err)
	}
	_, err := poolkit.Submit(ctx, aborting, price)
	return err
}

func NeverRefusedForLoad() {
	blocking.Go(send)
	_ = inline.Go(send)
	dropping.Go(send)
	chosen.Go(send)
}

func MadeElsewhere(pool *poolkit.Pool, a *ants.Pool, p pond.Pool) {
	pool.Go(send) // want `lostreject`
	_ = pool.Go(send)
	a.Submit(send)
	p.Submit(send)
}

func WorkerForEach(n int) {
	pool, _ := poolkit.New(poolkit.Dedicated("each", n))
	defer pool.Close()
	for range n {
		pool.Go(send)
	}
}

func RoomForSome() {
	pool, _ := poolkit.New(poolkit.Config{Name: "many", CoreWorkers: 2, Queue: poolkit.FIFO(8)})
	defer pool.Close()
	for range 100 {
		pool.Go(send) // want `lostreject`
	}
}

func QueueForAll(tasks []func()) {
	pool, _ := poolkit.New(poolkit.IOBound("all", len(tasks)))
	defer pool.Close()
	for _, task := range tasks {
		pool.Go(task)
	}
}

type Service struct {
	refusing, waiting, capped *ants.Pool
	fast, patient             pond.Pool
	old                       *pondv1.WorkerPool
	group                     errgroup.Group
}

func NewService() *Service {
	s := &Service{old: pondv1.New(8, 64)}
	options := []ants.Option{ants.WithExpiryDuration(time.Minute), ants.WithNonblocking(true)}
	s.refusing, _ = ants.NewPool(8, options...)
	s.waiting, _ = ants.NewPool(8, ants.WithNonblocking(false))
	s.capped, _ = ants.NewPool(8, ants.WithMaxBlockingTasks(100))
	s.fast = pond.NewPool(8, pond.WithQueueSize(64), pond.WithNonBlocking(true))
	s.patient = pond.NewPool(8, pond.WithQueueSize(64))
	s.group.SetLimit(8)
	return s
}

func (s *Service) Notify() error {
	s.refusing.Submit(send)   // want `lostreject`
	_ = s.capped.Submit(send) // want `lostreject`
	s.waiting.Submit(send)
	s.fast.Submit(send) // want `lostreject`
	s.fast.Go(send)     // want `lostreject`
	s.patient.Submit(send)
	s.patient.TrySubmit(send)                  // want `lostreject`
	s.old.TrySubmit(send)                      // want `lostreject`
	s.group.TryGo(func() error { return nil }) // want `lostreject`
	return s.fast.Submit(send).Wait()
}

func OwesDone(n int) {
	var wg sync.WaitGroup
	for range n {
		wg.Add(1)
		err := dropping.Go(func() { // want `lostreject: dropping can discard this task, which has to finish or close wg`
			defer wg.Done()
			send()
		})
		if err != nil {
			wg.Done()
		}
	}
	wg.Wait()
}

func handle(conn net.Conn) { defer conn.Close() }

func OwesClose(conn net.Conn, done chan struct{}) {
	dropping.Go(func() { defer conn.Close() }) // want `lostreject: .*close conn`
	dropping.Go(func() { handle(conn) })       // want `lostreject: .*close conn`
	dropping.Go(func() { close(done) })        // want `lostreject: .*close done`
	blocking.Go(func() { defer conn.Close() })
}

func report(address string) {
	if conn, err := net.Dial("tcp", address); err == nil {
		defer conn.Close()
	}
}

func OwesNothing(address string, mu *sync.Mutex) {
	dropping.Go(func() {
		mu.Lock()
		defer mu.Unlock()
		report(address)
	})
}
