package doublecheck

// The shapes of faults that public projects have fixed, each with its repair.

import (
	"sync"
	"sync/atomic"
)

type provider struct {
	sync.Mutex
	loadMu  sync.Mutex
	made    bool
	loaded  bool
	done    atomic.Bool
	value   *config
	servers map[string]*config
}

// A flag in front of an embedded mutex.
func (p *provider) get() *config {
	if p.made { // want `p.made is read outside p,`
		return p.value
	}
	p.Lock()
	defer p.Unlock()
	if p.made {
		return p.value
	}
	p.value = load()
	p.made = true
	return p.value
}

// An initialisation that can fail, and is then tried again.
func (p *provider) prepare(fetch func() error) error {
	if p.loaded { // want `p.loaded is read outside p.loadMu`
		return nil
	}
	p.loadMu.Lock()
	defer p.loadMu.Unlock()
	if p.loaded {
		return nil
	}
	if err := fetch(); err != nil {
		return err
	}
	p.loaded = true
	return nil
}

// An atomic flag repairs both.
func (p *provider) prepareRepaired(fetch func() error) error {
	if p.done.Load() {
		return nil
	}
	p.loadMu.Lock()
	defer p.loadMu.Unlock()
	if p.done.Load() {
		return nil
	}
	if err := fetch(); err != nil {
		return err
	}
	p.done.Store(true)
	return nil
}

// One server for each address.
func (p *provider) listen(address string) {
	_, known := p.servers[address] // want `p.servers\[address\] is read outside p.loadMu`
	if !known {
		p.loadMu.Lock()
		_, known = p.servers[address]
		if !known {
			p.servers[address] = load()
		}
		p.loadMu.Unlock()
	}
}

func (p *provider) listenRepaired(address string) {
	p.loadMu.Lock()
	defer p.loadMu.Unlock()
	if _, known := p.servers[address]; !known {
		p.servers[address] = load()
	}
}
