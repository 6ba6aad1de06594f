package levels

import (
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/robfig/cron/v3"
	"golang.org/x/sync/errgroup"
)

type Desk struct {
	submitted, posted, steps, slots chan string
	due                             map[string]time.Time
	mu                              sync.Mutex
	notes                           []string
	ready                           sync.Cond
}

func NewDesk() *Desk {
	return &Desk{submitted: make(chan string), posted: make(chan string), steps: make(chan string), slots: make(chan string, 4)}
}

func work(item string) { http.Get(item) }

func HandedInChannelError(items <-chan string) {
	for item := range items {
		go work(item) // want `unboundedgo`
	}
}

func (d *Desk) Submit(item string) { d.submitted <- item }

func (d *Desk) ChannelOfExportedSubmitError() {
	for item := range d.submitted {
		go work(item) // want `unboundedgo`
	}
}

func (d *Desk) post(_ http.ResponseWriter, r *http.Request) { d.posted <- r.URL.Path }

func (d *Desk) ChannelOfRequestsError() {
	for item := range d.posted {
		go work(item) // want `unboundedgo`
	}
}

func (d *Desk) advance(step string) { d.steps <- step }

func (d *Desk) OwnChannelWarning() {
	for step := range d.steps {
		go work(step) // want `unboundedgo`
	}
}

func (d *Desk) OwnChannelWithFalseLimiterError() {
	for step := range d.steps {
		go func() { // want `taken inside the goroutine`
			d.slots <- step
			defer func() { <-d.slots }()
			work(step)
		}()
	}
}

func (d *Desk) OwnChannelToGroupWarning() error {
	var g errgroup.Group // want `unboundedpool`
	for step := range d.steps {
		g.Go(func() error { work(step); return nil })
	}
	return g.Wait()
}

func (d *Desk) OwnChannelToBacklogWarning() {
	for step := range d.steps {
		d.mu.Lock()
		d.notes = append(d.notes, step) // want `unboundedqueue`
		d.mu.Unlock()
		d.ready.Signal()
	}
}

func (d *Desk) file() {
	for {
		d.mu.Lock()
		for len(d.notes) == 0 {
			d.ready.Wait()
		}
		note := d.notes[0]
		d.notes = d.notes[1:]
		d.mu.Unlock()
		work(note)
	}
}

func TickError(ticker *time.Ticker) {
	for range ticker.C {
		go work("report") // want `unboundedgo`
	}
}

func (d *Desk) SweepWarning(ticker *time.Ticker) {
	for range ticker.C {
		for item := range d.due {
			delete(d.due, item)
			go work(item) // want `unboundedgo`
		}
	}
}

func FrequentScheduleError() {
	cron.New().AddFunc("@every 5s", func() { work("report") }) // want `unboundedgo`
}

func UnknownScheduleWarning(schedule string) {
	cron.New().AddFunc(schedule, func() { work("report") }) // want `unboundedgo`
}

func EndlessLoopError() {
	for {
		go work("again") // want `unboundedgo`
	}
}

func LoopOnConditionWarning(full func() bool) {
	for full() {
		go work("evict") // want `unboundedgo`
	}
}

func AcceptError(ln net.Listener, serve func(net.Conn)) {
	for {
		conn, _ := ln.Accept()
		go serve(conn) // want `unboundedgo`
	}
}

func (d *Desk) PlainReceiveWarning() {
	for {
		step := <-d.steps
		go work(step) // want `unboundedgo`
	}
}

func FailuresWarning(failures <-chan *net.OpError) {
	for failure := range failures {
		go work(failure.Op) // want `unboundedgo`
	}
}

func start(item string) {
	go work(item) // want `rawgo`
}

func PlainCallError(items <-chan string) {
	for item := range items {
		start(item) // want `unboundedgo`
	}
}

func CallInHandlerWarning(_ http.ResponseWriter, r *http.Request) {
	start(r.URL.Path) // want `unboundedgo`
}

func launch(task func()) {
	go task() // want `rawgo`
}

func LaunchInHandlerError(_ http.ResponseWriter, r *http.Request) {
	launch(func() { work(r.URL.Path) }) // want `unboundedgo`
}

func (d *Desk) GatedCallWarning(_ http.ResponseWriter, r *http.Request) {
	if len(d.notes) == 0 {
		return
	}
	if d.notes[0] == r.URL.Path {
		start(r.URL.Path) // want `unboundedgo`
	}
}

func HandOverWarning(changes chan<- string) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		go func() { changes <- r.URL.Path }() // want `unboundedgo`
	}
}

type Visits struct {
	mu    sync.Mutex
	paths []string
}

func (v *Visits) UnwokenBacklogWarning(_ http.ResponseWriter, r *http.Request) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.paths = append(v.paths, r.URL.Path) // want `unboundedqueue`
}

func (v *Visits) Flush(ticker *time.Ticker) {
	for range ticker.C {
		v.mu.Lock()
		paths := v.paths
		v.paths = nil
		v.mu.Unlock()
		for _, path := range paths {
			work(path)
		}
	}
}

func (d *Desk) BusyTickWarning(ticker *time.Ticker, peers func() []string, pick func(int) int) {
	for range ticker.C {
		known := peers()
		if len(known) == 0 {
			continue
		}
		chosen := known[pick(len(known))]
		if chosen == "" || chosen[0] == '#' || chosen[len(chosen)-1] == '/' {
			continue
		}
		go work("https://" + chosen + "/peers") // want `unboundedgo`
	}
}

func TimedHandOverWarning(ln net.Listener, accepted chan<- net.Conn) {
	for {
		conn, _ := ln.Accept()
		go func() { // want `unboundedgo`
			select {
			case accepted <- conn:
			case <-time.After(time.Second):
				conn.Close()
			}
		}()
	}
}

func eachConn(ln net.Listener, read func(net.Conn)) {
	for {
		conn, _ := ln.Accept()
		read(conn)
	}
}

func CallbackOnFailureWarning(ln net.Listener, restart func()) {
	eachConn(ln, func(conn net.Conn) {
		switch _, err := conn.Read(nil); {
		case err != nil:
			go restart() // want `unboundedgo`
		}
	})
}

func PrivatePortWarning(serve func(net.Conn)) {
	ln, _ := net.Listen("tcp", "127.0.0.1:0")
	for {
		conn, _ := ln.Accept()
		go serve(conn) // want `unboundedgo`
	}
}

func KnownPortError(serve func(net.Conn)) {
	ln, _ := net.Listen("tcp", "127.0.0.1:1080")
	for {
		conn, _ := ln.Accept()
		go serve(conn) // want `unboundedgo`
	}
}
