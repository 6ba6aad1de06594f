package sharedstate

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"math/rand"
	randv2 "math/rand/v2"
	"net/http"
	"strings"
	"sync"
)

func keys() []string { return strings.Fields("a b c d e f g h") }

func Captured() {
	lengths := map[string]int{}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Add(1)
		go func() {
			defer wg.Done()
			lengths[key] = len(key) // want `sharedstate: the map lengths is changed by several goroutines at once, with no lock; guard it with a mutex, or give each goroutine its own`
			lengths[""]++
		}()
	}
	wg.Wait()
}

func Workers() {
	counts, jobs, results := map[int]int{}, make(chan int), make(chan int, 8)
	for range 4 {
		go func() {
			job := <-jobs
			counts[job]++ // want `the map counts`
			results <- job
		}()
	}
	for job := range 4 {
		jobs <- job
	}
	for range 4 {
		<-results
	}
}

func Deleted() {
	pending := map[string]bool{"a": true, "b": true}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			delete(pending, key) // want `the map pending`
		})
	}
	wg.Wait()
}

func count(into map[string]int, key string, wg *sync.WaitGroup) {
	defer wg.Done()
	into[key]++ // want `the map into`
}

func Argument() {
	counts := map[string]int{}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Add(1)
		go count(counts, key, &wg)
	}
	wg.Wait()
}

type index struct {
	mu   sync.RWMutex
	seen map[string]bool
}

func (x *index) add(key string) {
	x.seen[key] = true // want `the map x.seen`
}

func Method() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() { x.add(key) })
	}
	wg.Wait()
}

func ReadLock() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			x.mu.RLock()
			defer x.mu.RUnlock()
			x.seen[key] = true // want `the map x.seen is changed by several goroutines at once, under a read lock only; take the write lock`
		})
	}
	wg.Wait()
}

func AfterUnlock() {
	x := &index{seen: map[string]bool{}}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			x.mu.Lock()
			key := key + "!"
			x.mu.Unlock()
			x.seen[key] = true // want `the map x.seen`
		})
	}
	wg.Wait()
}

func MutexForEach() {
	seen := map[string]bool{}
	var wg sync.WaitGroup
	for _, key := range keys() {
		var mu sync.Mutex
		wg.Go(func() {
			mu.Lock()
			defer mu.Unlock()
			seen[key] = true // want `the map seen`
		})
	}
	wg.Wait()
}

func WideSemaphore() {
	seen, slots := map[string]bool{}, make(chan struct{}, 4)
	var wg, inside sync.WaitGroup
	inside.Add(4)
	for _, key := range keys()[:4] {
		wg.Go(func() {
			slots <- struct{}{}
			defer func() { <-slots }()
			inside.Done()
			inside.Wait()
			seen[key] = true // want `the map seen`
		})
	}
	wg.Wait()
}

func Library() {
	merged, header := map[string]int{}, http.Header{}
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			maps.Copy(merged, map[string]int{key: 1}) // want `the map merged`
			header.Set(key, key)                      // want `the map header`
		})
	}
	wg.Wait()
}

var dice = rand.New(rand.NewSource(1))

func Generator() {
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			_ = dice.Intn(6) // want `the generator dice .*; use the top-level functions of math/rand`
		})
	}
	wg.Wait()
}

func GeneratorV2() {
	r := randv2.New(randv2.NewPCG(1, 2))
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			_ = r.IntN(6) // want `the generator r`
		})
	}
	wg.Wait()
}

func Digest() {
	h := sha256.New()
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			h.Write([]byte(key)) // want `the hash h`
		})
	}
	wg.Wait()
}

func Printed() {
	var out bytes.Buffer
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			io.WriteString(&out, key) // want `the buffer out`
			fmt.Fprintln(&out)
		})
	}
	wg.Wait()
}

func Built() {
	var text strings.Builder
	var wg sync.WaitGroup
	for _, key := range keys() {
		b := &text
		wg.Go(func() {
			b.WriteString(key) // want `the buffer b`
		})
	}
	wg.Wait()
}

func Appended() {
	var all []string
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			all = append(all, key) // want `the slice all .*a slot of its own`
		})
	}
	wg.Wait()
}

// serve runs requests side by side, as a server does.
func serve(handler http.HandlerFunc) {
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() { handler(nil, &http.Request{Host: key}) })
	}
	wg.Wait()
}

var visits = map[string]int{}

func visit(_ http.ResponseWriter, r *http.Request) {
	visits[r.Host]++ // want `the map visits is changed by several requests at once`
}

func Handler() { serve(visit) }

func HandlerLiteral() {
	hosts := map[string]bool{}
	serve(func(_ http.ResponseWriter, r *http.Request) {
		hosts[r.Host] = true // want `the map hosts is changed by several requests`
	})
}

func (x *index) handle(_ http.ResponseWriter, r *http.Request) {
	x.seen[r.Host] = true // want `the map x.seen is changed by several requests`
}

func HandlerMethod() { serve((&index{seen: map[string]bool{}}).handle) }

func StartingGun() {
	seen, start, done := map[string]bool{}, make(chan struct{}), make(chan struct{}, 8)
	for _, key := range keys() {
		go func() {
			<-start
			seen[key] = true // want `the map seen`
			done <- struct{}{}
		}()
	}
	close(start)
	for range keys() {
		<-done
	}
}

// Each key has a claim of its own, so all the goroutines pass.
func ClaimForEachKey() {
	claimed, lengths := map[string]bool{}, map[string]int{}
	var mu sync.Mutex
	var ready, wg sync.WaitGroup
	ready.Add(len(keys()))
	for _, key := range keys() {
		wg.Go(func() {
			mu.Lock()
			if claimed[key] {
				mu.Unlock()
				return
			}
			claimed[key] = true
			mu.Unlock()
			ready.Done()
			ready.Wait()
			lengths[key] = len(key) // want `the map lengths`
		})
	}
	wg.Wait()
}

var pending = make(map[string]bool)

func EvictsFromFilled() {
	pending["a"] = true
	var wg sync.WaitGroup
	for _, key := range keys() {
		wg.Go(func() {
			delete(pending, key) // want `the map pending`
		})
	}
	wg.Wait()
}
