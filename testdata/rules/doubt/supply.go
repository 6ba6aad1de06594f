package doubt

import (
	"bufio"
	"sync"
)

// Replicate's channel carries a list, not load.
func Replicate(peers []string, put func(string)) {
	next := make(chan string)
	go list(peers, next) // want `rawgo`
	for peer := range next {
		go put(peer) // want `fanout: one goroutine per message from next`
	}
}

func list(peers []string, next chan<- string) {
	defer close(next)
	for _, peer := range peers {
		next <- peer
	}
}

// Relay's channel is as private, but a reader fills it.
func Relay(in *bufio.Scanner, put func(string)) {
	lines := make(chan string)
	go func() { // want `rawgo`
		for in.Scan() {
			lines <- in.Text()
		}
	}()
	for line := range lines {
		go put(line) // want `unboundedgo: one goroutine per message from lines`
	}
}

type Inbox struct{ letters chan string }

func NewInbox() *Inbox { return &Inbox{letters: make(chan string)} }

func (b *Inbox) Post(letter string) { b.letters <- letter }

func (b *Inbox) Run(read func(string)) {
	for letter := range b.letters {
		go read(letter) // want `unboundedgo: one goroutine per message from b.letters`
	}
}

func Shutdown(quit <-chan struct{}, slots <-chan int, busy *sync.WaitGroup, done func()) {
	for {
		select {
		case <-slots:
		case <-quit:
			quit = nil
			go func() { // want `rawgo`
				busy.Wait()
				done()
			}()
		}
	}
}

func Descend(level int, probe func(int)) {
	for {
		go probe(level) // want `fanout: one goroutine per round`
		if level /= 2; level == 0 {
			return
		}
	}
}

type Claims struct{ owners chan map[string]bool }

// Claim's channel holds a map, as a lock would, and nothing waits for it while holding it.
func (c *Claims) Claim(key string, done <-chan struct{}) {
	owners := <-c.owners
	owners[key] = true
	c.owners <- owners
	go func() { // want `rawgo`
		<-done
		owners := <-c.owners
		delete(owners, key)
		c.owners <- owners
	}()
}

type Machine struct {
	Commands chan string
	note     func(...string)
	apply    func(string)
}

func (m *Machine) Run() {
	for command := range m.Commands {
		m.note("received", command, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		m.note("received", command, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		m.note("received", command, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		m.note("received", command, "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r")
		go m.apply(command) // want `unboundedgo`
	}
}

// Lent's channel is also filled through its address, so its one plain send is not all that it carries.
func Lent(fill func(*chan string), put func(string)) {
	lines := make(chan string, 1)
	lines <- "first"
	fill(&lines)
	for line := range lines {
		go put(line) // want `unboundedgo: one goroutine per message from lines`
	}
}
