package language

type limits struct{ slots chan struct{} }

type hooks struct{ onMessage func(string) }

type Office struct {
	limits
	hooks
}

func Promoted(in <-chan string, work func(string)) {
	office := Office{slots: make(chan struct{}, 4)}
	for message := range in {
		office.slots <- struct{}{}
		go func() {
			defer func() { <-office.slots }()
			work(message)
		}()
	}
}

func PromotedCallback(in <-chan string, work func(string)) {
	office := Office{onMessage: func(message string) {
		go work(message) // want `unboundedgo`
	}}
	for message := range in {
		office.onMessage(message)
	}
}

type backlog struct{ jobs chan string }

type Depot struct{ backlog }

func PromotedQueue() Depot {
	return Depot{jobs: make(chan string, 5_000_000)} // want `unboundedqueue`
}
