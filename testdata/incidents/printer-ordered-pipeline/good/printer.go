package printer

import (
	"bufio"
	"net"
	"strings"
)

func Serve(c net.Conn, render func(string) []byte) error {
	replies := make(chan chan []byte, 16)
	written := make(chan struct{})
	go func() {
		defer close(written)
		for r := range replies {
			c.Write(<-r)
		}
	}()
	sc := bufio.NewScanner(c)
	for sc.Scan() {
		cmd := strings.TrimSpace(sc.Text())
		if cmd == "" {
			continue
		}
		r := make(chan []byte, 1)
		replies <- r
		go func() { r <- render(cmd) }()
	}
	close(replies)
	<-written
	return sc.Err()
}
