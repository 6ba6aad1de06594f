package doublecheck

import (
	"sync"
	"sync/atomic"
)

func (l *Lazy) UnderLock() *config {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.config == nil {
		l.config = load()
	}
	return l.config
}

func (l *Lazy) ReadHalf() *config {
	l.mu.RLock()
	c := l.config
	l.mu.RUnlock()
	if c != nil {
		return c
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.config == nil {
		l.config = load()
	}
	return l.config
}

func (l *Lazy) Once() *config {
	l.once.Do(func() { l.config = load() })
	return l.config
}

type Guarded struct {
	outer, mu sync.Mutex
	done      atomic.Bool
	state     uint32
	config    *config
	byName    map[string]*config
}

func (g *Guarded) AtomicFlag() *config {
	if !g.done.Load() {
		g.mu.Lock()
		defer g.mu.Unlock()
		if !g.done.Load() {
			g.config = load()
			g.done.Store(true)
		}
	}
	return g.config
}

func (g *Guarded) AtomicWord() *config {
	if atomic.LoadUint32(&g.state) == 0 {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.state == 0 {
			g.config = load()
			atomic.StoreUint32(&g.state, 1)
		}
	}
	return g.config
}

func (g *Guarded) CallersLock() {
	g.outer.Lock()
	defer g.outer.Unlock()
	g.fill()
}

func (g *Guarded) fill() {
	if g.config == nil {
		g.mu.Lock()
		if g.config == nil {
			g.config = load()
		}
		g.mu.Unlock()
	}
}

// A nil map means that caching is off, and never changes.
func (g *Guarded) Disabled(name string) {
	if g.byName == nil {
		return
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.byName[name] == nil {
		g.byName[name] = load()
	}
}

// One goroutine writes, and locks only for the sake of readers.
func (g *Guarded) onlyWriter() {
	if g.config == nil {
		g.mu.Lock()
		g.config = load()
		g.mu.Unlock()
	}
}

func (g *Guarded) copyOf(other *Guarded) {
	if other.config == nil {
		g.mu.Lock()
		if g.config == nil {
			g.config = load()
		}
		g.mu.Unlock()
	}
}

func (g *Guarded) Argument(c *config) *config {
	if c == nil {
		g.mu.Lock()
		if c == nil {
			c = load()
		}
		g.mu.Unlock()
	}
	return c
}

// The one writer refreshes for more than one reason, and makes the map on the way.
func (g *Guarded) refresh(changed bool) {
	if changed || len(g.byName) == 0 {
		g.mu.Lock()
		defer g.mu.Unlock()
		if g.byName == nil {
			g.byName = map[string]*config{}
		}
		g.byName[""] = load()
	}
}

// A Record is locked by those who use it.
type Record struct {
	sync.Mutex
	once   sync.Once
	loaded *config
}

func NewRecord() *Record { return &Record{} }

func (r *Record) Visit() {
	r.Lock()
	defer r.Unlock()
	visitor := r.fill
	visitor()
}

func (r *Record) fill() {
	if r.loaded == nil {
		r.once.Do(func() { r.loaded = load() })
	}
}
