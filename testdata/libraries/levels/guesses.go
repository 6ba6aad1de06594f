package levels

import (
	"bufio"
	"errors"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/panjf2000/ants/v2"
)

type Sessions struct {
	mu   sync.Mutex
	open map[string]bool
}

func (s *Sessions) BookkeepingWarning(conn net.PacketConn) {
	for {
		_, from, _ := conn.ReadFrom(nil)
		key := from.String()
		go func() { // want `unboundedgo`
			s.mu.Lock()
			delete(s.open, key)
			s.mu.Unlock()
		}()
	}
}

func (s *Sessions) WorkUnderLockError(conn net.PacketConn) {
	for {
		_, from, _ := conn.ReadFrom(nil)
		key := from.String()
		go func() { // want `unboundedgo`
			s.mu.Lock()
			delete(s.open, key)
			work(key)
			s.mu.Unlock()
		}()
	}
}

func (s *Sessions) ExpiryWarning(_ http.ResponseWriter, r *http.Request) {
	key := r.URL.Path
	go func() { // want `unboundedgo`
		defer func() {
			if cause := recover(); cause != nil {
				log.Print(cause)
			}
		}()
		time.Sleep(time.Second)
		s.mu.Lock()
		delete(s.open, key)
		s.mu.Unlock()
	}()
}

func (s *Sessions) LongExpiryError(_ http.ResponseWriter, r *http.Request) {
	key := r.URL.Path
	go func() { // want `unboundedgo`
		<-time.After(24 * time.Hour)
		s.mu.Lock()
		delete(s.open, key)
		s.mu.Unlock()
	}()
}

func (s *Sessions) SleepUnderLockError(_ http.ResponseWriter, r *http.Request) {
	key := r.URL.Path
	go func() { // want `unboundedgo`
		s.mu.Lock()
		time.Sleep(time.Second)
		delete(s.open, key)
		s.mu.Unlock()
	}()
}

func RestartOfAnyServiceError(_ http.ResponseWriter, r *http.Request) {
	name := r.URL.Path
	go func() { // want `unboundedgo`
		exec.Command("systemctl", "restart", name).Run()
	}()
}

func (s *Sessions) DelayedWorkError(_ http.ResponseWriter, r *http.Request) {
	key := r.URL.Path
	go func() { // want `unboundedgo`
		time.Sleep(time.Second)
		s.mu.Lock()
		defer s.mu.Unlock()
		os.Remove(key)
	}()
}

func RestartWarning(http.ResponseWriter, *http.Request) {
	go func() { // want `unboundedgo`
		exec.Command("sh", "-c", "systemctl restart shop").Run()
	}()
}

func CommandError(http.ResponseWriter, *http.Request) {
	go func() { // want `unboundedgo`
		exec.Command("sh", "-c", "convert in.png out.jpg").Run()
	}()
}

func OnFailureWarning(_ http.ResponseWriter, r *http.Request) {
	if err := r.ParseForm(); err != nil {
		go work(err.Error()) // want `unboundedgo`
	}
}

func LinesError(lines *bufio.Scanner) {
	for lines.Scan() {
		go work(lines.Text()) // want `unboundedgo`
	}
}

func ParsedOutputWarning(lines *bufio.Scanner) {
	for lines.Scan() {
		fields := strings.Fields(strings.ToLower(strings.TrimSpace(lines.Text())))
		if len(fields) < 3 || strings.HasPrefix(fields[0], "#") || strings.HasSuffix(fields[0], ":") {
			continue
		}
		host, port := strings.Trim(fields[0], "[]"), strings.TrimPrefix(fields[1], ":")
		path := "/" + strings.Join(fields[2:], "/") + "?from=" + strings.ToUpper(fields[0])
		go work("https://" + net.JoinHostPort(host, port) + path) // want `unboundedgo`
	}
}

func ProbeUntilAnsweredWarning(answers <-chan error) {
	for {
		go work("probe") // want `unboundedgo`
		select {
		case <-answers:
		case <-time.After(time.Minute):
			return
		}
	}
}

type Crew struct{ hire chan struct{} }

func NewCrew() *Crew { return &Crew{make(chan struct{})} }

func (c *Crew) Grow() { c.hire <- struct{}{} }

func (c *Crew) OwnSignalWarning() {
	for range c.hire {
		go work("shift") // want `unboundedgo`
	}
}

type Resizer struct {
	pool  *ants.Pool
	cache *os.File
}

func FailedSetUpWarning(path string) (*Resizer, error) {
	pool, err := ants.NewPool(4) // want `poolleak`
	if err != nil {
		return nil, err
	}
	cache, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return &Resizer{pool, cache}, nil
}

func FailedSetUpForRequestError(_ http.ResponseWriter, r *http.Request) (*Resizer, error) {
	pool, err := ants.NewPool(4) // want `poolleak`
	if err != nil {
		return nil, err
	}
	if r.URL.Path == "" {
		return nil, errors.New("no path")
	}
	return &Resizer{pool: pool}, nil
}

func SkippedStopError(path string) error {
	pool, err := ants.NewPool(4) // want `poolleak`
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	pool.Release()
	return nil
}

type Spool struct {
	ready sync.Cond
	files []string
}

func (s *Spool) ExportedBacklogWarning(file string) {
	s.files = append(s.files, file) // want `unboundedqueue`
	s.ready.Signal()
}

func (s *Spool) print() {
	for {
		s.ready.Wait()
		file := s.files[0]
		s.files = s.files[1:]
		work(file)
	}
}

type Press struct {
	ready sync.Cond
	runs  []func()
}

func OpenPressWarning() *Press {
	p := &Press{}
	for range 4 {
		go p.operate() // want `unnamedworker`
	}
	return p
}

func (p *Press) ExportedPoolQueueError(run func()) {
	p.runs = append(p.runs, run) // want `unboundedqueue`
	p.ready.Signal()
}

func (p *Press) operate() {
	for {
		p.ready.Wait()
		run := p.runs[0]
		p.runs = p.runs[1:]
		run()
	}
}
