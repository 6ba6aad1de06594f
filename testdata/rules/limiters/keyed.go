package limiters

import "sync"

type priority int

type tenants struct {
	mu         sync.Mutex
	byName     map[string]chan struct{}
	byPriority map[priority]chan struct{}
}

func (t *tenants) named(name string) chan struct{} {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.byName[name] == nil {
		t.byName[name] = make(chan struct{}, 4)
	}
	return t.byName[name]
}

func (t *tenants) SlotsForEachName(in <-chan string, work Work) {
	for name := range in {
		slots := t.named(name)
		slots <- struct{}{}
		go func() { // want `fanout: .*: slots is a limit for each key, and nothing limits the keys`
			defer func() { <-slots }()
			work(name)
		}()
	}
}

func (t *tenants) SlotsOfOneName(in <-chan string, work Work) {
	slots := t.named("default")
	for message := range in {
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work(message)
		}()
	}
}

func (t *tenants) SlotsForEachPriority(in <-chan priority, work Work) {
	for p := range in {
		if t.byPriority[p] == nil {
			t.byPriority[p] = make(chan struct{}, 4)
		}
		slots := t.byPriority[p]
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work("")
		}()
	}
}

func (t *tenants) SlotsOfConstantName(in <-chan string, work Work) {
	for message := range in {
		slots := t.named("mail")
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work(message)
		}()
	}
}

func (t *tenants) SlotsOfAllowedNames(in <-chan string, allowed map[string]bool, work Work) {
	for name := range in {
		if !allowed[name] {
			continue
		}
		slots := t.named(name)
		slots <- struct{}{}
		go func() {
			defer func() { <-slots }()
			work(name)
		}()
	}
}
