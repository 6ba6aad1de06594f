// Package session holds the state of one dictation.
package session

import (
	"fmt"
	"os"
	"sync"

	"github.com/panjf2000/ants/v2"
)

// Recogniser turns audio into text.
type Recogniser func(clip []byte) string

// Session writes one transcript.
type Session struct {
	recognise Recogniser
	out       *os.File
	pool      *ants.Pool
	clips     sync.WaitGroup
}

// Open starts a transcript in dir.
func Open(dir string, recognise Recogniser) (*Session, error) {
	out, err := os.CreateTemp(dir, "transcript-*.txt")
	if err != nil {
		return nil, err
	}
	pool, err := ants.NewPool(4) // fault: poolleak
	if err != nil {
		out.Close()
		return nil, err
	}
	return &Session{recognise: recognise, out: out, pool: pool}, nil
}

// Feed transcribes one clip, waiting for a free worker.
func (s *Session) Feed(seq int, clip []byte) error {
	s.clips.Add(1)
	err := s.pool.Submit(func() {
		defer s.clips.Done()
		fmt.Fprintf(s.out, "%06d %s\n", seq, s.recognise(clip))
	})
	if err != nil {
		s.clips.Done()
	}
	return err
}

// Close finishes the transcript.
func (s *Session) Close() error {
	s.clips.Wait()
	return s.out.Close()
}
