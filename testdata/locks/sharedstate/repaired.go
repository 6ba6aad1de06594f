package sharedstate

// The shapes of faults that public projects have fixed, each with its repair.

import "sync"

type poller struct {
	mu      sync.Mutex
	clients map[string]*int
	totals  map[int]int
}

// Each task fills a cache on its way.
func (p *poller) client(host string) *int {
	if p.clients[host] == nil {
		p.clients[host] = new(int) // want `the map p.clients`
	}
	return p.clients[host]
}

func (p *poller) poll(hosts []string, use func(*int)) {
	for _, host := range hosts {
		go func() { use(p.client(host)) }()
	}
}

func (p *poller) clientRepaired(host string) *int {
	if p.clients[host] == nil {
		p.clients[host] = new(int)
	}
	return p.clients[host]
}

func (p *poller) pollRepaired(hosts []string, use func(*int)) {
	for _, host := range hosts {
		go func(c *int) { use(c) }(p.clientRepaired(host))
	}
}

// Failures are collected by peer.
func notify(peers []string, send func(string) error) map[string]error {
	failures := map[string]error{}
	var wg sync.WaitGroup
	for _, peer := range peers {
		wg.Go(func() {
			if err := send(peer); err != nil {
				failures[peer] = err // want `the map failures`
			}
		})
	}
	wg.Wait()
	return failures
}

func notifyRepaired(peers []string, send func(string) error) []error {
	failures := make([]error, len(peers))
	var wg sync.WaitGroup
	for i, peer := range peers {
		wg.Go(func() { failures[i] = send(peer) })
	}
	wg.Wait()
	return failures
}

// Each task adds its result to the totals.
func (p *poller) tally(levels []int) {
	for _, level := range levels {
		p.totals[level]++ // want `the map p.totals`
	}
}

func (p *poller) tallyRepaired(levels []int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, level := range levels {
		p.totals[level]++
	}
}

func (p *poller) runChecks(checks []func() []int) {
	for _, check := range checks {
		go func() {
			p.tally(check())
			p.tallyRepaired(check())
		}()
	}
}
