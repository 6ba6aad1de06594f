package calls

import (
	"context"
	"sync"

	"github.com/eapache/channels"
	"github.com/eapache/queue"
	"github.com/hashicorp/go-multierror"
	"github.com/oklog/run"
	"github.com/poolvet/poolvet/poolkit"
	"github.com/samber/lo"
	lop "github.com/samber/lo/parallel"
	"github.com/smallnest/chanx"
	"gopkg.in/tomb.v2"
)

func Lo(items []string) {
	visit := func(item string, _ int) { work(item) }
	lop.ForEach(items, visit)                           // want `fanout: one goroutine per element of items`
	lop.Times(len(items), func(i int) int { return i }) // want `fanout`
	lop.Times(4, func(i int) int { return i })
	for _, batch := range lo.Chunk(items, 16) {
		lop.ForEach(batch, visit)
	}
	lo.ForEach(items, func(item string, _ int) {
		go work(item) // want `fanout`
	})
	<-lo.Async(func() error { return check("one") }) // want `rawgo`
}

func Multierror(items []string) error {
	var g multierror.Group
	for _, item := range items {
		g.Go(func() error { return check(item) }) // want `fanout`
	}
	return g.Wait().ErrorOrNil()
}

func Actors(serve func() error, stop func(error), items []string) error {
	var g run.Group
	g.Add(serve, stop)
	for _, item := range items {
		g.Add(func() error { return check(item) }, stop) // want `fanout`
	}
	return g.Run()
}

func Tomb(jobs <-chan string) error {
	var t tomb.Tomb
	for job := range jobs {
		t.Go(func() error { return check(job) }) // want `unboundedgo`
	}
	return t.Wait()
}

func Channels(ctx context.Context) {
	channels.NewInfiniteChannel()                  // want `unboundedqueue: channels.NewInfiniteChannel holds any number`
	channels.NewBatchingChannel(channels.Infinity) // want `unboundedqueue`
	channels.NewSharedBuffer(channels.Infinity)    // want `unboundedqueue`
	channels.NewBatchingChannel(channels.None)     // want `poolconfig`
	channels.NewRingChannel(64)
	channels.NewOverflowingChannel(channels.None)
	resizable := channels.NewResizableChannel()
	resizable.Resize(64)
	resizable.Resize(channels.Infinity)    // want `unboundedqueue: resizable holds any number`
	chanx.NewUnboundedChan[string](ctx, 8) // want `unboundedqueue`
}

func PlainContainer(items []string) {
	q := queue.New()
	for _, item := range items {
		q.Add(item)
	}
	for q.Length() > 0 {
		work(q.Remove().(string))
	}
}

type Mailbox struct {
	ready   *sync.Cond
	waiting *queue.Queue
}

func (m *Mailbox) Post(letter string) {
	m.ready.L.Lock()
	defer m.ready.L.Unlock()
	m.waiting.Add(letter) // want `unboundedqueue`
	m.ready.Signal()
}

func (m *Mailbox) Deliver(ctx context.Context, send func(string)) *poolkit.Routine {
	return poolkit.Start(ctx, "mail", func(context.Context) error {
		for {
			m.ready.L.Lock()
			for m.waiting.Length() == 0 {
				m.ready.Wait()
			}
			letter := m.waiting.Remove().(string)
			m.ready.L.Unlock()
			send(letter)
		}
	})
}

// A queue whose length is checked has a bound.
func checkedLength(ctx context.Context, most int) func(string) bool {
	waiting := chanx.NewUnboundedChan[string](ctx, 8)
	return func(item string) bool {
		if waiting.Len() >= most {
			return false
		}
		waiting.In <- item
		return true
	}
}
