package envelope

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

const maxRecipients = 50

type Envelope struct{ To []string }

func Read(r io.Reader) (*Envelope, error) {
	e := new(Envelope)
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		to, ok := strings.CutPrefix(sc.Text(), "RCPT ")
		if !ok {
			break
		}
		if len(e.To) == maxRecipients {
			return nil, errors.New("too many recipients")
		}
		e.To = append(e.To, to)
	}
	return e, sc.Err()
}
