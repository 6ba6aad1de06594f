package doubt

import (
	"context"
	"log"
	"net/http"
	"os/exec"
	"time"

	"example.com/rules/across/queue"
)

type Admin struct{ server *http.Server }

func (a *Admin) Quit(http.ResponseWriter, *http.Request) {
	go func() { // want `rawgo`
		time.Sleep(100 * time.Millisecond)
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		if err := a.server.Shutdown(ctx); err != nil {
			log.Print(err)
		}
	}()
}

func (a *Admin) QuitsMuchLater(http.ResponseWriter, *http.Request) {
	go func() { // want `unboundedgo`
		time.Sleep(time.Hour)
		a.server.Shutdown(context.Background())
	}()
}

func ShutsAnotherMachine(http.ResponseWriter, *http.Request) {
	go func() { // want `unboundedgo`
		exec.Command("virsh", "shutdown", "guest").Run()
	}()
}

func AuditsBesideTheDeadline(_ http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Second)
	defer cancel()
	r = r.WithContext(ctx)
	go http.Get(r.URL.Path) // want `unboundedgo`
}

func ServesUntilEmpty(isEmpty func() bool, urls <-chan string) {
	for !isEmpty() {
		url := <-urls
		go http.Get(url) // want `unboundedgo`
	}
}

func AnswersTheRest(isEmpty func() bool, dequeue func() string) {
	for !isEmpty() {
		url := dequeue()
		go http.Get(url) // want `fanout`
	}
}

func Replies(in *queue.Inbox) {
	for {
		letter, _ := in.Next()
		go func() { // want `unboundedgo: one goroutine per message from in.Next, with no limit`
			in.Put(&queue.Letter{Text: "received"})
			http.Get(letter.Text)
		}()
	}
}

func Watchers(feeds <-chan chan string, turn chan struct{}) {
	publish := func(text string) {
		turn <- struct{}{}
		log.Print(text)
		<-turn
	}
	for feed := range feeds {
		go func() { // want `unboundedgo: one goroutine per message from feeds, with no limit`
			publish("added")
			for text := range feed {
				publish(text)
			}
		}()
	}
}
