package doubt

import "net/http"

func auditLog(line string) {
	go http.Get(line) // want `rawgo`
}

// A logger has one fault, however many lines call it.
func LogsTwice(first, second <-chan string) {
	for line := range first {
		auditLog(line) // want `unboundedgo`
	}
	for line := range second {
		auditLog(line)
	}
}

func refreshInfo(url string) {
	go http.Get(url) // want `rawgo`
}

func RefreshesTwice(first, second <-chan string) {
	for url := range first {
		refreshInfo(url) // want `unboundedgo`
	}
	for url := range second {
		refreshInfo(url) // want `unboundedgo`
	}
}
