package printer

import (
	"bufio"
	"net"
	"strings"
)

func Serve(c net.Conn, render func(string) []byte) error {
	prev := make(chan struct{})
	close(prev)
	sc := bufio.NewScanner(c)
	for sc.Scan() {
		cmd := strings.TrimSpace(sc.Text())
		if cmd == "" {
			continue
		}
		before, mine := prev, make(chan struct{})
		prev = mine
		go func() { // fault: unboundedgo
			defer close(mine)
			page := render(cmd)
			<-before
			c.Write(page)
		}()
	}
	<-prev
	return sc.Err()
}
