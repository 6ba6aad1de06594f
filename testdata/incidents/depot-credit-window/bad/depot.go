package depot

import (
	"bufio"
	"log"
	"net"
	"sync"
)

type Link struct {
	cond   *sync.Cond
	credit int
	store  func(string)
}

func NewLink(store func(string)) *Link {
	return &Link{cond: sync.NewCond(new(sync.Mutex)), credit: 100, store: store}
}

func (l *Link) Receive(c net.Conn) error {
	sc := bufio.NewScanner(c)
	for sc.Scan() {
		l.spend()
		go l.deliver(sc.Text()) // fault: unboundedgo
	}
	return sc.Err()
}

func (l *Link) deliver(m string) {
	l.store(m)
	l.grant(1)
}

func (l *Link) spend() {
	l.cond.L.Lock()
	defer l.cond.L.Unlock()
	if l.credit <= 0 {
		log.Print("depot: peer is ahead")
	}
	l.credit--
}

func (l *Link) grant(n int) {
	l.cond.L.Lock()
	l.credit += n
	l.cond.L.Unlock()
	l.cond.Broadcast()
}
