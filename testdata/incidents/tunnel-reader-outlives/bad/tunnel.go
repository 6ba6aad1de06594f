package tunnel

import (
	"bufio"
	"fmt"
	"net"
	"sync"
)

func Serve(ln net.Listener, run func(string) string) {
	var wg sync.WaitGroup
	for range 32 {
		wg.Go(func() {
			for {
				c, err := ln.Accept()
				if err != nil {
					return
				}
				session(c, run) // fault: unboundedgo
			}
		})
	}
	wg.Wait()
}

func session(c net.Conn, run func(string) string) {
	lines := make(chan string)
	go func() {
		defer close(lines)
		for sc := bufio.NewScanner(c); sc.Scan(); {
			lines <- sc.Text()
		}
	}()
	defer c.Close()
	for l := range lines {
		if l == "QUIT" {
			return
		}
		fmt.Fprintln(c, run(l))
	}
}
