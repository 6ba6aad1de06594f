// Package rawgo holds starts that cannot grow.
package rawgo

import (
	"context"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

func Plain(work func()) {
	go work() // want `rawgo: work runs on a goroutine outside a pool`
}

func InGroups(a func(), b func() error) error {
	var wg sync.WaitGroup
	wg.Go(a) // want `rawgo: wg.Go starts a goroutine`
	wg.Wait()
	var g errgroup.Group
	g.Go(b) // want `rawgo: g.Go starts a goroutine`
	return g.Wait()
}

func StartThenReturn(choices []string, tidy func()) string {
	for _, choice := range choices {
		if choice != "" {
			go tidy() // want `rawgo`
			return choice
		}
	}
	return ""
}

func StartThenBreak(events <-chan int, tidy func()) {
	for event := range events {
		if event == 0 {
			go tidy() // want `rawgo`
			break
		}
	}
}

func JoinedInRound(ctx context.Context, attempt func() error) error {
	for {
		done := make(chan error, 1)
		go func() { done <- attempt() }() // want `rawgo`
		select {
		case err := <-done:
			if err == nil {
				return nil
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func JoinedInNextRound(events <-chan int, work func(int)) {
	var previous chan struct{}
	for event := range events {
		if previous != nil {
			<-previous
		}
		done := make(chan struct{})
		previous = done
		go func() { // want `rawgo`
			defer close(done)
			work(event)
		}()
	}
}

func Restarted(ctx context.Context, changes <-chan string, follow func(context.Context, string)) {
	cancel := func() {}
	for change := range changes {
		cancel()
		var run context.Context
		run, cancel = context.WithCancel(ctx)
		go follow(run, change) // want `rawgo`
	}
	cancel()
}

func OneShotTimer(results <-chan int, fallback func()) {
	timer := time.NewTimer(time.Second)
	for {
		select {
		case <-timer.C:
			go fallback() // want `rawgo`
		case <-results:
			return
		}
	}
}

func OnSignal(signals <-chan os.Signal, reload func()) {
	for range signals {
		go reload() // want `rawgo`
	}
}

func Piped(parts <-chan string, produce func(io.Writer, string), consume func(io.Reader)) {
	for part := range parts {
		r, w := io.Pipe()
		go func() { // want `rawgo`
			defer w.Close()
			produce(w, part)
		}()
		consume(r)
	}
}

type Cache struct {
	once       sync.Once
	refreshing atomic.Bool
	flush      sync.Mutex
	mu         sync.Mutex
	running    bool
	load       func(string)
}

func (c *Cache) ServeHTTP(http.ResponseWriter, *http.Request) {
	c.once.Do(func() {
		go c.load("once") // want `rawgo`
	})
	if c.refreshing.CompareAndSwap(false, true) {
		go func() { // want `rawgo`
			defer c.refreshing.Store(false)
			c.load("swap")
		}()
	}
	if c.flush.TryLock() {
		go func() { // want `rawgo`
			defer c.flush.Unlock()
			c.load("lock")
		}()
	}
	c.ensure()
	go c.refreshUnlessBusy() // want `rawgo`
}

func (c *Cache) ensure() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running {
		return
	}
	c.running = true
	go c.load("flag") // want `rawgo`
}

func (c *Cache) refreshUnlessBusy() {
	if !c.refreshing.CompareAndSwap(false, true) {
		return
	}
	defer c.refreshing.Store(false)
	c.load("inside")
}

// The goroutines of these handlers end with their request.

func Watched(w http.ResponseWriter, r *http.Request) {
	go func() { // want `rawgo`
		<-r.Context().Done()
	}()
}

func Tunnel(w http.ResponseWriter, r *http.Request) {
	client, _, _ := w.(http.Hijacker).Hijack()
	server, _ := net.Dial("tcp", r.Host)
	go io.Copy(client, server) // want `rawgo`
	go io.Copy(server, client) // want `rawgo`
}

func Summed(w http.ResponseWriter, r *http.Request) {
	sum([]int{1, 2})
}

func sum(numbers []int) int {
	feed, total := make(chan int), make(chan int)
	go func() { // want `rawgo`
		defer close(feed)
		for _, n := range numbers {
			feed <- n
		}
	}()
	go func() { // want `rawgo`
		running := 0
		for n := range feed {
			running += n
		}
		total <- running
	}()
	return <-total
}

type session struct{ quit chan struct{} }

func open() *session {
	s := &session{quit: make(chan struct{})}
	go func() { // want `rawgo`
		for {
			select {
			case <-s.quit:
				return
			case <-time.After(time.Second):
			}
		}
	}()
	return s
}

func (s *session) Close() { close(s.quit) }

func Sessions(w http.ResponseWriter, r *http.Request) {
	s := open()
	defer s.Close()
}

func Evict(ticks <-chan time.Time, idle func() []*session) {
	for range ticks {
		closeAll(idle())
	}
}

func closeAll(sessions []*session) {
	if len(sessions) > 0 {
		go sessions[0].Close() // want `rawgo`
	}
}

func Reconnect(dial func() error) {
	if dial() != nil {
		go Reconnect(dial) // want `rawgo`
	}
}

func WithDeadline(ticker *time.Ticker, poll func(context.Context)) {
	for range ticker.C {
		go func() { // want `rawgo`
			ctx, cancel := context.WithTimeout(context.Background(), time.Second)
			defer cancel()
			poll(ctx)
		}()
	}
}

func OnEdge(states <-chan bool, takeOver func()) {
	leader := false
	for state := range states {
		if state && !leader {
			go takeOver() // want `rawgo`
		}
		leader = state
	}
}

func Crashes(w http.ResponseWriter, r *http.Request) {
	go panic("past the server's recover") // want `rawgo`
}

func Nudges(events <-chan int, wake chan struct{}) {
	for range events {
		go func() { // want `rawgo`
			select {
			case wake <- struct{}{}:
			default:
			}
		}()
	}
}

func Restart(w http.ResponseWriter, r *http.Request) {
	go func() { // want `rawgo`
		time.Sleep(time.Second)
		os.Exit(0)
	}()
}

func Reboot(w http.ResponseWriter, r *http.Request) {
	go func() { // want `rawgo`
		time.Sleep(time.Second)
		exec.Command("/sbin/reboot").Run()
	}()
	go func() { // want `unboundedgo`
		if exec.Command("upgrade").Run() == nil {
			exec.Command("systemctl", "reboot").Run()
		}
	}()
}

func Superseded(ticker *time.Ticker, pending *atomic.Pointer[context.CancelFunc], check func(context.Context)) {
	for range ticker.C {
		go func() { // want `rawgo`
			ctx, cancel := context.WithCancel(context.Background())
			if old := pending.Swap(&cancel); old != nil {
				(*old)()
			}
			check(ctx)
		}()
	}
}

func Backoff(failures <-chan error, reconnect func()) {
	var alarm <-chan time.Time
	for {
		select {
		case <-failures:
			alarm = time.After(time.Second)
		case <-alarm:
			alarm = nil
			go reconnect() // want `rawgo`
		}
	}
}

type Limits struct {
	hourly *time.Ticker
	sweep  func()
}

func (l *Limits) ServeHTTP(http.ResponseWriter, *http.Request) {
	select {
	case <-l.hourly.C:
		go l.sweep() // want `rawgo`
	default:
	}
}

func Drain(idle chan *session, report func(*session)) {
	close(idle)
	for s := range idle {
		go report(s)
	}
}

type Syncer struct {
	running atomic.Bool
	sync    func()
}

func (s *Syncer) Watch(peers <-chan string) {
	for peer := range peers {
		if peer != "" && !s.running.Load() {
			go s.run() // want `rawgo`
		}
	}
}

func (s *Syncer) run() {
	defer s.running.Store(false)
	s.sync()
}

type Desk struct {
	pending func(string)
}

func (d *Desk) Run(lines <-chan string) {
	for line := range lines {
		if ask := d.pending; ask != nil {
			d.pending = nil
			ask(line)
		}
	}
}

func (d *Desk) onNext(ask func(string)) { d.pending = ask }

// Ask's callback serves one call, which waits for its answer.
func (d *Desk) Ask(look func(string) error) error {
	answer := make(chan error, 1)
	d.onNext(func(line string) {
		go func() { answer <- look(line) }() // want `rawgo`
	})
	return <-answer
}

type Service struct {
	started atomic.Int32
	jobs    chan func()
}

// Start counts its calls only to ignore all but the first.
func (s *Service) Start() {
	if s.started.Add(1) != 1 {
		return
	}
	go s.serve() // want `rawgo`
}

func (s *Service) serve() {
	for job := range s.jobs {
		job()
	}
}
