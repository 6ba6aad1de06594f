package crew

// A Sender runs at most four tasks at a time.
type Sender struct{ slots chan struct{} }

func NewSender() *Sender { return &Sender{slots: make(chan struct{}, 4)} }

func (s *Sender) Send(task func()) {
	s.slots <- struct{}{}
	go func() {
		defer func() { <-s.slots }()
		task()
	}()
}
