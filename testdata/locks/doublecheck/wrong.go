package doublecheck

import "sync"

type config struct{ size int }

func load() *config { return &config{size: 1} }

var (
	mu             sync.Mutex
	global, single *config
)

func Classic() *config {
	if global == nil { // want `doublecheck: global is read outside mu, which guards its initialisation, so the read races with that write; check only under the lock`
		mu.Lock()
		defer mu.Unlock()
		if global == nil {
			global = load()
		}
	}
	return global
}

func SingleCheck() *config {
	if single == nil { // want `single is read outside mu`
		mu.Lock()
		single = load()
		mu.Unlock()
	}
	return single
}

type Lazy struct {
	mu     sync.RWMutex
	once   sync.Once
	config *config
	ready  bool
	sizes  []int
	byName map[string]*config
}

func (l *Lazy) EarlyReturn() *config {
	if l.config != nil { // want `l.config is read outside l.mu`
		return l.config
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.config != nil {
		return l.config
	}
	l.config = load()
	return l.config
}

func (l *Lazy) Copied() *config {
	c := l.config // want `l.config is read outside l.mu`
	if c == nil {
		l.mu.Lock()
		if c = l.config; c == nil {
			c = load()
			l.config = c
		}
		l.mu.Unlock()
	}
	return c
}

func (l *Lazy) Flag() {
	if l.ready { // want `l.ready is read outside l.mu`
		return
	}
	l.mu.Lock()
	if !l.ready {
		l.config, l.ready = load(), true
	}
	l.mu.Unlock()
}

func (l *Lazy) Length() {
	if len(l.sizes) == 0 { // want `l.sizes is read outside l.mu`
		l.mu.Lock()
		if len(l.sizes) == 0 {
			l.sizes = []int{1}
		}
		l.mu.Unlock()
	}
}

func (l *Lazy) Lookup(name string) *config {
	if c, ok := l.byName[name]; ok { // want `l.byName\[name\] is read outside l.mu.*look it up under the lock`
		return c
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	c, ok := l.byName[name]
	if !ok {
		c = load()
		l.byName[name] = c
	}
	return c
}

func (l *Lazy) BeforeOnce() *config {
	if l.config == nil { // want `l.config is read outside l.once.*call Do without checking first`
		l.once.Do(func() { l.config = load() })
	}
	return l.config
}

func (l *Lazy) Expiring() {
	if l.config == nil || l.config.size == 0 { // want `l.config is read outside l.mu`
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.config == nil || l.config.size == 0 {
			l.config = load()
		}
	}
}

func (l *Lazy) reload() { l.config = load() }

func (l *Lazy) ByHelper() {
	if l.config == nil { // want `l.config is read outside l.mu`
		l.mu.Lock()
		defer l.mu.Unlock()
		if l.config == nil {
			l.reload()
		}
	}
}

func (l *Lazy) BeforeNamedOnce() {
	if l.config == nil { // want `l.config is read outside l.once`
		l.once.Do(l.reload)
	}
}
