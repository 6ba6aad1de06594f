// Command has two functions that fail with their workers running. Only one of those failures ends it.
package main

import (
	"errors"
	"log"
	"net/http"
	"os"
	"sync"
)

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { _ = update(r.URL.Query()["row"]) })
	return load(os.Args)
}

func load(rows []string) error {
	jobs := make(chan string)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			for row := range jobs {
				println(row)
			}
		})
	}
	for _, row := range rows {
		if row == "" {
			return errors.New("empty row")
		}
		jobs <- row
	}
	close(jobs)
	wg.Wait()
	return nil
}

func update(rows []string) error {
	jobs := make(chan string)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() { // want `poolleak`
			for row := range jobs {
				println(row)
			}
		})
	}
	for _, row := range rows {
		if row == "" {
			return errors.New("empty row")
		}
		jobs <- row
	}
	close(jobs)
	wg.Wait()
	return nil
}
