package sauna

import (
	"sync/atomic"
	"time"
)

type Settings struct{ Every time.Duration }

type Monitor struct {
	stop  chan struct{}
	Reads atomic.Int64
}

func (m *Monitor) Follow(updates <-chan Settings) {
	for s := range updates {
		m.apply(s) // fault: unboundedgo
	}
	if m.stop != nil {
		close(m.stop)
	}
}

func (m *Monitor) apply(s Settings) {
	m.stop = make(chan struct{})
	go m.poll(max(s.Every, time.Second), m.stop)
}

func (m *Monitor) poll(every time.Duration, stop <-chan struct{}) {
	t := time.NewTicker(every)
	defer t.Stop()
	for {
		select {
		case <-t.C:
			m.Reads.Add(1)
		case <-stop:
			return
		}
	}
}
