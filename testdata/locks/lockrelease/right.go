package lockrelease

import (
	"log"
	"os"
	"sync"
)

type table struct {
	mu     sync.RWMutex
	cond   *sync.Cond
	closed bool
	safe   bool
	rows   int
}

func (t *table) everyExit() error {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return errClosed
	}
	t.mu.Unlock()
	return nil
}

func (t *table) Begin() error {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return errClosed
	}
	return nil
}

func (t *table) Commit() { t.mu.Unlock() }

func (t *table) waitForRows() int {
	for {
		t.mu.Lock()
		if t.rows > 0 {
			return t.rows
		}
		t.mu.Unlock()
	}
}

func (t *table) guard() (func(), error) {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return nil, errClosed
	}
	return t.mu.Unlock, nil
}

func (t *table) guardClosure() func() {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return nil
	}
	return func() { t.mu.Unlock() }
}

func (t *table) toGoroutine() {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		return
	}
	go t.finish()
}

func (t *table) finish() {
	t.rows++
	t.Commit()
}

func (t *table) toHelper() error {
	t.mu.Lock()
	if t.closed {
		t.finish()
		return errClosed
	}
	t.mu.Unlock()
	return nil
}

func (t *table) toStranger(keep func(sync.Locker)) error {
	t.mu.Lock()
	if t.closed {
		keep(&t.mu)
		return errClosed
	}
	t.mu.Unlock()
	return nil
}

func (t *table) sameCondition() {
	if t.safe {
		t.mu.Lock()
	}
	t.rows++
	if t.safe {
		t.mu.Unlock()
	}
}

func (t *table) oppositeCondition(bare bool) error {
	if !bare {
		t.mu.Lock()
	}
	if bare {
		return errClosed
	}
	t.mu.Unlock()
	return nil
}

func (t *table) eitherMode(write bool) {
	if write {
		t.mu.Lock()
	} else {
		t.mu.RLock()
	}
	switch write {
	case true:
		t.mu.Unlock()
	case false:
		t.mu.RUnlock()
	}
}

func (t *table) flag() error {
	t.mu.Lock()
	held := true
	defer func() {
		if held {
			t.mu.Unlock()
		}
	}()
	if t.closed {
		return errClosed
	}
	held = false
	t.mu.Unlock()
	return work()
}

func (t *table) errorRecordsRelease() (err error) {
	t.mu.Lock()
	if t.closed {
		t.mu.Unlock()
		err = errClosed
	}
	if err != nil {
		return err
	}
	t.mu.Unlock()
	return nil
}

func (t *table) calledWithIt() error {
	t.mu.Unlock()
	err := work()
	t.mu.Lock()
	if err != nil {
		return err
	}
	t.mu.Unlock()
	_ = work()
	t.mu.Lock()
	return nil
}

func (t *table) pausesUnderDefer() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	for t.rows == 0 {
		t.mu.Unlock()
		err := work()
		t.mu.Lock()
		if err != nil {
			return err
		}
	}
	return nil
}

func die(why string) {
	log.Print(why)
	os.Exit(1)
}

func (t *table) neverReturns() error {
	t.mu.Lock()
	switch t.rows {
	case -1:
		panic("negative")
	case -2:
		os.Exit(1)
	case -3:
		die("negative")
		return errClosed
	}
	t.mu.Unlock()
	return nil
}

func (t *table) leavesLoopWithIt() {
	for {
		t.mu.Lock()
		if t.rows > 0 {
			break
		}
		t.mu.Unlock()
	}
	t.rows--
	t.mu.Unlock()
}

func all(tables []*table) {
	var open []*table
	for _, t := range tables {
		t.mu.Lock()
		if !t.closed {
			open = append(open, t)
			continue
		}
		t.mu.Unlock()
	}
	for _, t := range open {
		t.mu.Unlock()
	}
}

func (t *table) secondName() error {
	t.mu.Lock()
	if t.closed {
		t.cond.L.Unlock()
		return errClosed
	}
	t.mu.Unlock()
	return nil
}

func (t *table) tried() bool {
	ok := t.mu.TryLock()
	t.rows++
	if ok {
		t.mu.Unlock()
	}
	if t.safe && t.mu.TryLock() {
		defer t.mu.Unlock()
	}
	for !t.mu.TryLock() {
		if t.closed {
			return false
		}
	}
	t.mu.Unlock()
	return ok
}

type kind int

// Nothing else in the package releases this type's lock.
type journal struct {
	mu   sync.Mutex
	open bool
}

// enter returns with j.mu held if it succeeds.
func (j *journal) enter() bool {
	j.mu.Lock()
	if !j.open {
		j.mu.Unlock()
		return false
	}
	return true
}

func (j *journal) everyKind(k kind) {
	j.mu.Lock()
	switch k {
	case 0:
		j.mu.Unlock()
	case 1:
		j.open = true
		j.mu.Unlock()
	}
}

func (j *journal) freeze() { j.mu.Lock() }

type file struct{}

func (file) Lock() error   { return nil }
func (file) Unlock() error { return nil }

func lockCanFail(f file) error {
	if err := f.Lock(); err != nil {
		return err
	}
	return f.Unlock()
}

type wrapped struct{ mu sync.Mutex }

func (w *wrapped) lock()   { w.mu.Lock() }
func (w *wrapped) unlock() { w.mu.Unlock() }

func (w *wrapped) fire() {
	w.unlock()
	_ = work()
}

func (w *wrapped) run(due bool) {
	w.lock()
	if !due {
		w.unlock()
		return
	}
	w.fire()
}

type foreign interface {
	sync.Locker
	CommitAndUnlock()
}

func commit(tx foreign, dirty bool) {
	tx.Lock()
	if dirty {
		tx.CommitAndUnlock()
		return
	}
	tx.Unlock()
}

const locking = false

func (s *store) switchedOff() {
	if locking {
		s.mu.Lock()
	}
	if s.closed {
		return
	}
	if locking {
		s.mu.Unlock()
	}
}

// Late writers are kept out for good, whoever holds the lock.
func sealOnReturn(serve func(*sync.Mutex)) {
	var writing, flushing sync.Mutex
	defer func() {
		writing.TryLock()
	}()
	defer flushing.TryLock()
	serve(&writing)
	serve(&flushing)
}

type lease struct {
	mu      sync.Mutex
	expired bool
}

func (l *lease) end(haveLock bool) {
	if !haveLock {
		l.mu.Lock()
	}
	l.expired = false
	l.mu.Unlock()
}

func (l *lease) leavesUnlockToCallee() {
	l.mu.Lock()
	if l.expired {
		l.end(true)
		return
	}
	l.mu.Unlock()
}

type phase int

const (
	idle phase = iota
	opening
	closing
)

type door struct{ mu sync.Mutex }

func (l *door) everyCaseUnlocks(p phase) int {
	l.mu.Lock()
	switch p {
	case idle:
		fallthrough
	case opening:
		l.mu.Unlock()
		return 1
	case closing:
		l.mu.Unlock()
		return 2
	default:
	}
	return 0
}
