package doubt

import (
	"net/http"
	"net/http/httputil"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rules/doubt/wake"
)

func Changed(http.ResponseWriter, *http.Request) {
	go wake.Nudge()              // want `rawgo`
	go func() { wake.Nudge() }() // want `rawgo`
	go wake.NudgeAndDial()       // want `unboundedgo`
}

type Table struct {
	mu      sync.Mutex
	expires map[string]time.Time
}

func (t *Table) Expire(ticker *time.Ticker) {
	for range ticker.C {
		go t.sweep() // want `rawgo`
	}
}

func (t *Table) sweep() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for key := range t.expires {
		delete(t.expires, key)
	}
}

func Rotate(rotate func()) {
	hourly := time.NewTicker(time.Hour)
	for range hourly.C {
		go rotate() // want `rawgo`
	}
}

func Poll(stop <-chan struct{}, poll func()) {
	often := time.NewTicker(time.Second)
	for {
		select {
		case <-stop:
			return
		case <-often.C:
			go poll() // want `unboundedgo`
		}
	}
}

var (
	merging atomic.Bool
	Compact func()
)

func Merge(http.ResponseWriter, *http.Request) {
	go func() { mergeAll() }() // want `rawgo`
}

func mergeAll() { merge() }

func merge() {
	if !merging.CompareAndSwap(false, true) {
		return
	}
	defer merging.Store(false)
	Compact()
}

func Copy(blobs <-chan string, copiers int, copier func(<-chan string)) {
	work, queued := make(chan string, 1000), 0
	defer close(work)
	for blob := range blobs {
		if queued < copiers {
			go copier(work)
		}
		select {
		case work <- blob:
			queued++
		default:
			return
		}
	}
}

type Gauge interface{ Get() int }

type Crew struct {
	alive      Gauge
	maxWorkers int
	work       func(string)
}

func (c *Crew) Dispatch(jobs <-chan string) {
	for job := range jobs {
		if c.alive.Get() >= c.maxWorkers {
			continue
		}
		go c.work(job) // want `rawgo`
	}
}

func Paced(stop <-chan bool, call func()) {
	for {
		select {
		case <-stop:
			return
		default:
			go call() // want `unboundedgo: one goroutine per tick of time.Sleep`
		}
		time.Sleep(time.Millisecond)
	}
}

type Log struct{ emit func(string) }

func (l *Log) add(line string) { go l.emit(line) } // want `rawgo`

func (l *Log) Debug(line string) { l.add(line) }

func Chatter(l *Log, lines <-chan string) {
	for line := range lines {
		l.Debug(line) // want `unboundedgo`
		l.Debug("done")
	}
}

type Saver struct {
	mu     sync.Mutex
	saving bool
	write  func()
}

func (s *Saver) Run(ticker *time.Ticker) {
	for range ticker.C {
		go s.save() // want `rawgo`
	}
}

func (s *Saver) save() {
	if s.busy() {
		return
	}
	defer s.idle()
	s.write()
}

func (s *Saver) busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.saving {
		return true
	}
	s.saving = true
	return false
}

func (s *Saver) idle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.saving = false
}

var Alert func(any)

func report(cause any) {
	if cause != nil {
		go Alert(cause) // want `rawgo`
	}
}

func Guarded(http.ResponseWriter, *http.Request) {
	defer func() { report(recover()) }()
}

// A Controller is made for one request.
type Controller struct {
	Writer  http.ResponseWriter
	Request *http.Request
	data    map[string]string
}

func (c *Controller) Forward(proxy *httputil.ReverseProxy) {
	proxy.ErrorHandler = func(_ http.ResponseWriter, _ *http.Request, err error) { c.data["error"] = err.Error() }
	proxy.ServeHTTP(c.Writer, c.Request)
}
