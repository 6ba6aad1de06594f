package lockrelease

import (
	"errors"
	"sync"
)

var errClosed = errors.New("closed")

func work() error { return nil }

type store struct {
	mu     sync.RWMutex
	closed bool
	safe   bool
	items  map[string]int
}

func (s *store) earlyReturn(key string) error {
	s.mu.Lock()
	if s.closed {
		return errClosed // want `lockrelease: this return leaves s.mu locked, though other paths release it; unlock it first, or defer the unlock`
	}
	s.items[key]++
	s.mu.Unlock()
	return nil
}

func (s *store) reading(key string) int {
	s.mu.RLock()
	n, ok := s.items[key]
	if !ok {
		return -1 // want `leaves s.mu read-locked`
	}
	s.mu.RUnlock()
	return n
}

func (s *store) twoExits() error {
	s.mu.Lock()
	if s.closed {
		return errClosed // want `this return`
	}
	if err := work(); err != nil {
		return err // want `this return`
	}
	s.mu.Unlock()
	return nil
}

func (s *store) lateDefer() error {
	s.mu.Lock()
	if s.closed {
		return errClosed // want `this return`
	}
	defer s.mu.Unlock()
	return work()
}

func (s *store) mainPath(key string) error {
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
		return errClosed
	}
	s.items[key]++
	return nil // want `this return`
}

func (s *store) fallsOff() {
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
	}
} // want `the end of the function leaves s.mu locked`

func (s *store) underCondition() error {
	if s.safe {
		s.mu.Lock()
	}
	if err := work(); err != nil {
		return err // want `this return`
	}
	if s.safe {
		s.mu.Unlock()
	}
	return nil
}

func (s *store) secondHold() error {
	s.mu.Lock()
	s.closed = false
	s.mu.Unlock()
	err := work()
	s.mu.Lock()
	if err != nil {
		return err // want `this return`
	}
	s.mu.Unlock()
	return nil
}

func (s *store) continues(keys []string) {
	for _, key := range keys {
		s.mu.Lock()
		if key == "" {
			continue // want `this continue leaves s.mu locked`
		}
		s.items[key]++
		s.mu.Unlock()
	}
}

func continuesEach(stores []*store) {
	for _, s := range stores {
		s.mu.Lock()
		if s.closed {
			continue // want `this continue`
		}
		clear(s.items)
		s.mu.Unlock()
	}
}

func (s *store) breaks() {
	for {
		s.mu.Lock()
		if s.closed {
			break // want `this break`
		}
		s.mu.Unlock()
	}
	_ = work()
}

func (s *store) roundEnds(ticks <-chan int) {
	for range ticks {
		s.mu.Lock()
		if s.closed {
			s.mu.Unlock()
		}
	} // want `the end of the loop`
}

func (s *store) selects(quit, in <-chan int) {
	for {
		s.mu.Lock()
		select {
		case <-quit:
			return // want `this return`
		case n := <-in:
			s.items[""] = n
		}
		s.mu.Unlock()
	}
}

func (s *store) switches(kind int) {
	s.mu.Lock()
	switch kind {
	case 0:
		s.mu.Unlock()
	case 1:
		return // want `this return`
	default:
		s.mu.Unlock()
	}
}

func (s *store) inLiteral() func() {
	return func() {
		s.mu.Lock()
		if s.closed {
			return // want `this return`
		}
		s.mu.Unlock()
	}
}

func (s *store) beforeHandOver() error {
	s.mu.Lock()
	if s.closed {
		return errClosed // want `this return`
	}
	go func() {
		defer s.mu.Unlock()
		_ = work()
	}()
	return nil
}

func move(from, to *store) error {
	from.mu.Lock()
	to.mu.Lock()
	if to.closed {
		to.mu.Unlock()
		return errClosed // want `leaves from.mu locked`
	}
	to.mu.Unlock()
	from.mu.Unlock()
	return nil
}

type Embeds struct {
	sync.Mutex
	n int
}

func (e *Embeds) Next() int {
	e.Lock()
	if e.n < 0 {
		return 0 // want `leaves e locked`
	}
	e.n++
	e.Mutex.Unlock()
	return e.n
}

func locker(l sync.Locker) error {
	l.Lock()
	if err := work(); err != nil {
		return err // want `leaves l locked`
	}
	l.Unlock()
	return nil
}

func (s *store) tries() error {
	if !s.mu.TryLock() {
		return nil
	}
	if s.closed {
		return errClosed // want `this return`
	}
	s.mu.Unlock()
	return nil
}

func (s *store) triesByName() {
	if ok := s.mu.TryRLock(); ok {
		if s.closed {
			return // want `read-locked`
		}
		s.mu.RUnlock()
	}
}

func (s *store) ignoresTry() {
	s.mu.TryLock() // want `the result of s.mu.TryLock is ignored`
	s.closed = true
	s.mu.Unlock()
	_ = s.mu.TryRLock() // want `the result of s.mu.TryRLock is ignored`
	s.mu.RUnlock()
}

// It keeps the lock for its caller on success, but not on failure.
func (s *store) lockIfSound() error {
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
		return errClosed
	}
	if err := work(); err != nil {
		return err // want `this return`
	}
	return nil
}

func (s *store) jumpsPastUnlock(quick bool) error {
	s.mu.Lock()
	if quick {
		goto done
	}
	s.closed = true
	s.mu.Unlock()
done:
	return nil // want `this return`
}

func (s *store) breaksPastUnlock(kind int) error {
	s.mu.Lock()
	switch kind {
	case 0:
		if !s.closed {
			s.mu.Unlock()
			return nil
		}
		if kind < 0 {
			break
		}
		panic("closed")
	default:
		s.mu.Unlock()
		return nil
	}
	return errClosed // want `this return`
}

func (l *door) oneCaseIsLeftOut(p phase) int {
	l.mu.Lock()
	switch p {
	case opening:
		l.mu.Unlock()
		return 1
	}
	return 0 // want `this return leaves l.mu locked`
}
