package sharedstate

import (
	"bytes"
	"crypto/sha256"
	"math/rand"
	"net/http"
	"sync"
	"sync/atomic"
)

func Locked() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			x.mu.Lock()
			x.seen[key] = true
			x.mu.Unlock()
		})
	}
	wg.Wait()
}

func (x *index) mark(key string) { x.seen[key] = true }

func CallersLock() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			x.mu.Lock()
			defer x.mu.Unlock()
			x.mark(key)
		})
	}
	wg.Wait()
}

func (x *index) with(f func()) {
	x.mu.Lock()
	defer x.mu.Unlock()
	f()
}

func (x *index) enter() func() {
	x.mu.Lock()
	return x.mu.Unlock
}

func LockedByHelpers() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			x.with(func() { x.seen[key] = true })
			defer x.enter()()
			x.seen[key] = false
		})
	}
	wg.Wait()
}

func LockedByLauncher() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		x.mu.Lock()
		wg.Go(func() {
			x.seen[key] = true
			x.mu.Unlock()
		})
	}
	wg.Wait()
}

func Slots() {
	lengths := make([]int, len(keys()))
	groups := make([]map[string]int, len(keys()))
	lists := make([][]string, len(keys()))
	buffers := make([]bytes.Buffer, len(keys()))
	var wg sync.WaitGroup
	for i, key := range keys() {
		groups[i] = map[string]int{}
		wg.Go(func() {
			lengths[i] = len(key)
			groups[i][key]++
			lists[i] = append(lists[i], key)
			buffers[i].WriteString(key)
		})
	}
	wg.Wait()
}

func Token() {
	seen, token := map[string]bool{}, make(chan struct{}, 1)
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			token <- struct{}{}
			defer func() { <-token }()
			seen[key] = true
		})
	}
	wg.Wait()
}

func TokenOfLauncher() {
	seen, token := map[string]bool{}, make(chan struct{}, 1)
	var wg sync.WaitGroup
	for _, key := range keys() {
		token <- struct{}{}
		wg.Go(func() {
			seen[key] = true
			<-token
		})
	}
	wg.Wait()
}

func PassedAround() {
	owner := make(chan map[string]bool, 1)
	owner <- map[string]bool{}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			seen := <-owner
			seen[key] = true
			owner <- seen
		})
	}
	wg.Wait()
}

func Chained() {
	var out bytes.Buffer
	last := make(chan struct{})
	close(last)
	for _, key := range keys() {
		previous, next := last, make(chan struct{})
		go func() {
			<-previous
			out.WriteString(key)
			close(next)
		}()
		last = next
	}
	<-last
}

func OwnValues() {
	var wg sync.WaitGroup
	for i, key := range keys() {
		seen, r := map[string]bool{}, rand.New(rand.NewSource(int64(i)))
		wg.Go(func() {
			h := sha256.New()
			h.Write([]byte(key))
			seen[key] = r.Intn(2) == rand.Intn(2)
		})
	}
	wg.Wait()
}

func fill(into map[string]int, key string, wg *sync.WaitGroup) {
	defer wg.Done()
	into[key]++
}

func Renewed() {
	var batch map[string]int
	var wg sync.WaitGroup
	for _, key := range keys() {
		batch = map[string]int{}
		wg.Add(1)
		go fill(batch, key, &wg)
	}
	wg.Wait()
}

func OneAtATime() {
	seen := map[string]bool{}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() { seen[key] = true })
		wg.Wait()
	}
}

func NotRepeated() {
	seen := map[string]bool{}
	var wg sync.WaitGroup
	wg.Go(func() {
		for _, key := range keys() {
			seen[key] = true
		}
	})
	wg.Wait()
}

func OnlyOne() {
	first, winner, once := map[string]bool{}, map[string]bool{}, map[string]bool{}
	var won atomic.Bool
	var single sync.Once
	var wg sync.WaitGroup
	for i, key := range keys() {
		wg.Go(func() {
			if i == 0 {
				first[key] = true
			}
			if won.CompareAndSwap(false, true) {
				winner[key] = true
			}
			single.Do(func() { once[key] = true })
		})
	}
	wg.Wait()
}

func OnlyRead() {
	sizes, text := map[string]int{"a": 1}, bytes.NewBufferString("text")
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() { _ = sizes[key] + text.Len() })
	}
	wg.Wait()
}

type lockedSource struct {
	mu sync.Mutex
	rand.Source
}

func (s *lockedSource) Int63() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.Source.Int63()
}

func LockedSource() {
	r := rand.New(&lockedSource{Source: rand.NewSource(1)})
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { _ = r.Intn(6) })
	}
	wg.Wait()
}

func collector() func() {
	seen := map[int]bool{}
	return func() { seen[0] = true }
}

func MadeForEach() {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(collector())
	}
	wg.Wait()
}

type consumer struct{ unacked map[int]bool }

func (c *consumer) consume(deliveries <-chan int) {
	c.unacked = map[int]bool{}
	for tag := range deliveries {
		c.unacked[tag] = true
	}
}

func (c *consumer) reconnect(connect func() (deliveries <-chan int, lost <-chan error)) {
	for {
		deliveries, lost := connect()
		go c.consume(deliveries)
		<-lost
	}
}

func (x *index) record(_ http.ResponseWriter, r *http.Request) { x.seen[r.Host] = true }

func LockedHandler() {
	x := &index{seen: map[string]bool{}}
	serve(func(w http.ResponseWriter, r *http.Request) {
		r.Header = http.Header{}
		r.Header.Set("Host", r.Host)
		x.mu.Lock()
		defer x.mu.Unlock()
		x.record(w, r)
	})
}

type gate chan struct{}

func (g gate) enter() { g <- struct{}{} }
func (g gate) leave() { <-g }

func TokenByHelpers() {
	seen, g := map[string]bool{}, make(gate, 1)
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			g.enter()
			defer g.leave()
			seen[key] = true
		})
	}
	wg.Wait()
}

func OneWorker() {
	const workers = 1
	seen := map[string]bool{}
	var wg sync.WaitGroup
	for range workers {
		wg.Go(func() { seen[""] = true })
	}
	wg.Wait()
}

type publisher struct {
	mu      sync.Mutex
	state   int
	started atomic.Bool
	tracks  map[string]bool
	labels  map[string]bool
}

func (p *publisher) publish(track string) {
	p.mu.Lock()
	if p.state != 0 {
		p.mu.Unlock()
		return
	}
	p.state = 1
	p.mu.Unlock()
	p.tracks[track] = true
}

func (p *publisher) label(name string) {
	if !p.started.CompareAndSwap(false, true) {
		return
	}
	p.labels[name] = true
}

func FirstClaims() {
	p := &publisher{tracks: map[string]bool{}, labels: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			p.publish(key)
			p.label(key)
		})
	}
	wg.Wait()
}

var neverFilled = make(map[string]bool)

func EvictsFromEmpty() {
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			if neverFilled[key] {
				delete(neverFilled, key)
			}
		})
	}
	wg.Wait()
}

func (p *publisher) accept(next func() string) {
	for {
		track := next()
		go p.publish(track)
	}
}
