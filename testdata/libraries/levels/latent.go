package levels

import (
	"errors"
	"sync"
)

type Ledger struct {
	mu      sync.Mutex
	entries []string
}

func (l *Ledger) note(entry string) error {
	l.entries = append(l.entries, entry)
	return nil
}

func (l *Ledger) check(entry string) error {
	if entry == "" {
		return errors.New("empty entry")
	}
	return nil
}

func (l *Ledger) NeverFailsWarning(entry string) error {
	l.mu.Lock()
	if err := l.note(entry); err != nil {
		return err // want `lockrelease`
	}
	l.mu.Unlock()
	return nil
}

func (l *Ledger) MayFailError(entry string) error {
	l.mu.Lock()
	err := l.note(entry)
	if entry != "" {
		err = l.check(entry)
	}
	if err != nil {
		return err // want `lockrelease`
	}
	l.mu.Unlock()
	return nil
}

func (l *Ledger) EitherMayFailError(entry string) error {
	l.mu.Lock()
	err := l.check(entry)
	if err == nil {
		err = l.note(entry)
	}
	if err != nil {
		return err // want `lockrelease`
	}
	l.mu.Unlock()
	return nil
}

func (l *Ledger) TaskThatNeverFailsWarning(entry string) {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { // want `rawgo`
		if l.note(entry) != nil {
			return // want `lostdone`
		}
		wg.Done()
	}()
	wg.Wait()
}
