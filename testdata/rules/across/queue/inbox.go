package queue

type Letter struct{ Text string }

// An Inbox holds a few letters.
type Inbox struct{ letters chan *Letter }

func (in *Inbox) Put(l *Letter) { in.letters <- l }

func (in *Inbox) Next() (*Letter, error) { return <-in.letters, nil }
