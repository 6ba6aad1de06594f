package seed

import (
	"math/rand/v2"
	"sync"
	"time"
)

type Mesh struct {
	mu    sync.Mutex
	peers map[string]time.Time
	Tell  func(addr string, rumour []byte)
}

func (m *Mesh) targets() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	var out []string
	for addr, seen := range m.peers {
		if time.Since(seen) < time.Minute {
			out = append(out, addr)
		}
	}
	rand.Shuffle(len(out), func(i, j int) { out[i], out[j] = out[j], out[i] })
	if len(out) > 6 {
		out = out[:6]
	}
	return out
}

func (m *Mesh) Spread(rumour []byte) {
	var wg sync.WaitGroup
	for _, addr := range m.targets() {
		wg.Add(1)
		go func() {
			defer wg.Done()
			m.Tell(addr, rumour)
		}()
	}
	wg.Wait()
}
