package doubt

import (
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
