package envelope

import (
	"bufio"
	"io"
	"strings"
)

type Envelope struct{ To []string }

func Read(r io.Reader) (*Envelope, error) {
	e := new(Envelope)
	sc := bufio.NewScanner(r)
	for sc.Scan() {
		to, ok := strings.CutPrefix(sc.Text(), "RCPT ")
		if !ok {
			break
		}
		e.To = append(e.To, to)
	}
	return e, sc.Err()
}
