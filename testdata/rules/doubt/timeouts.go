package doubt

import (
	"context"
	"errors"
	"log"
	"net/http"
	"time"
)

func fetchInTime(url string) error {
	done := make(chan error, 1)
	go func() { // want `rawgo`
		_, err := http.Get(url)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("timed out")
	}
}

func StopsAtTimeout(urls <-chan string) error {
	for url := range urls {
		if err := fetchInTime(url); err != nil {
			return err
		}
	}
	return nil
}

func BreaksAtTimeout(urls <-chan string) {
	for url := range urls {
		err := fetchInTime(url)
		if err != nil {
			log.Print(err)
			break
		}
	}
}

func GoesOnAfterTimeout(urls <-chan string) {
	for url := range urls {
		if err := fetchInTime(url); err != nil { // want `unboundedgo`
			continue
		}
		log.Print(url)
	}
}

func StopsAtSomeFailures(urls <-chan string) error {
	for url := range urls {
		if err := fetchInTime(url); err != nil { // want `unboundedgo`
			if errors.Is(err, http.ErrAbortHandler) {
				return err
			}
		}
	}
	return nil
}

func DrainsAtStop(urls chan string, stop <-chan struct{}) {
	for {
		select {
		case url := <-urls:
			go http.Get(url) // want `unboundedgo`
		case <-stop:
			for {
				select {
				case url := <-urls:
					go http.Get(url) // want `fanout: one goroutine per element of urls`
				default:
					return
				}
			}
		}
	}
}

func Tells(requests <-chan *http.Request) {
	for r := range requests {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		r = r.WithContext(ctx)
		done := make(chan struct{})
		go func() { // want `rawgo`
			defer close(done)
			http.DefaultClient.Do(r)
		}()
		select {
		case <-done:
		case <-ctx.Done():
		}
		cancel()
	}
}

func TellsAnother(requests <-chan *http.Request) {
	for r := range requests {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		timed := r.WithContext(ctx)
		done := make(chan struct{})
		go func() { // want `unboundedgo: .* can time out`
			defer close(done)
			http.DefaultClient.Do(r)
		}()
		select {
		case <-done:
		case <-ctx.Done():
		}
		cancel()
		log.Print(timed.URL)
	}
}
