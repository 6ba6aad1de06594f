//poolvet:file-ignore unnamedworker names have fixtures of their own

package unboundedqueue

import (
	"context"
	"math"
	"net/http"

	"github.com/alitto/pond/v2"
	"github.com/gammazero/workerpool"
	"github.com/poolvet/poolvet/poolkit"
	"golang.org/x/sync/semaphore"
)

func send(string) {}

type Notifier struct{ pool pond.Pool }

func NewNotifier(ctx context.Context, workers int) *Notifier {
	return &Notifier{pool: pond.NewPool(workers, pond.WithContext(ctx))} // want `unboundedqueue: pool limits its workers, but queues their tasks without bound`
}

func (n *Notifier) ServeHTTP(_ http.ResponseWriter, r *http.Request) {
	n.pool.Submit(func() { send(r.URL.Path) })
}

var mail = workerpool.New(4) // want `unboundedqueue: mail limits`

func Mail(to string) { mail.Submit(func() { send(to) }) }

func ListWithoutSize(ctx context.Context) pond.Pool {
	options := []pond.Option{pond.WithContext(ctx)}
	options = append(options, pond.WithoutPanicRecovery())
	return pond.NewPool(8, options...) // want `unboundedqueue`
}

func ListWithSize(ctx context.Context, size int) pond.Pool {
	var options []pond.Option
	if size > 0 {
		options = append(options, pond.WithQueueSize(size))
	}
	return pond.NewPool(8, options...)
}

func bounded() pond.Option { return pond.WithQueueSize(64) }

func OptionFromHelper() pond.Pool                     { return pond.NewPool(8, bounded()) }
func CallersOptions(options ...pond.Option) pond.Pool { return pond.NewPool(8, options...) }

func UnboundedUnlessAsked(size int) pond.Pool {
	option := pond.WithQueueSize(size)
	if size == 0 {
		option = pond.WithQueueSize(pond.Unbounded)
	}
	return pond.NewPool(8, option)
}

func MaxInt() pond.Pool { return pond.NewPool(8, pond.WithQueueSize(math.MaxInt32)) } // want `unboundedqueue`
func Huge() pond.Pool   { return pond.NewPool(8, pond.WithQueueSize(5_000_000)) }     // want `unboundedqueue: .*holds 5_000_000 items`

func SemaphoreInFront(ctx context.Context, letters <-chan string) {
	pool, room := workerpool.New(4), semaphore.NewWeighted(64)
	defer pool.StopWait()
	for to := range letters {
		if room.Acquire(ctx, 1) != nil {
			return
		}
		pool.Submit(func() {
			defer room.Release(1)
			send(to)
		})
	}
}

func LengthChecked(letters <-chan string) {
	pool := workerpool.New(4)
	defer pool.StopWait()
	for to := range letters {
		if pool.WaitingQueueSize() >= 1000 {
			continue
		}
		pool.Submit(func() { send(to) })
	}
}

type Shedder struct{ pool pond.Pool }

func NewShedder() *Shedder { return &Shedder{pond.NewPool(8)} }

func (s *Shedder) Offer(to string) bool {
	if s.pool.WaitingTasks() > 1000 {
		return false
	}
	s.pool.Submit(func() { send(to) })
	return true
}

func LengthOnlyLogged(letters <-chan string) {
	pool := workerpool.New(4) // want `unboundedqueue`
	defer pool.StopWait()
	for to := range letters {
		if pool.WaitingQueueSize() >= 1000 {
			println("mail is behind")
		}
		pool.Submit(func() { send(to) })
	}
}

func TwoTasks() {
	pool := pond.NewPool(2) // want `unboundedqueue`
	pool.Submit(func() { send("buyer") })
	pool.Submit(func() { send("seller") })
	pool.StopAndWait()
}

func FixedTasks() {
	pool := workerpool.New(2)
	for range 10 {
		pool.Submit(func() { send("probe") })
	}
	pool.StopWait()
}

const million = 1_000_000

var (
	events  = make(chan string, 10*million) // want `unboundedqueue: events holds 10 \* million items`
	largest = make(chan string, million)
)

func Configured(n int) chan string { return make(chan string, n) }

func LargestPoolkitQueue() (*poolkit.Pool, error) {
	return poolkit.New(poolkit.IOBound("mail", million))
}
