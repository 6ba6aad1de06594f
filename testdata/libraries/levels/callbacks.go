package levels

import "time"

func everySecond(do func()) {
	for range time.Tick(time.Second) {
		do()
	}
}

type Election struct{ leader, announced string }

func (e *Election) OnChangeWarning() {
	everySecond(func() {
		e.announceChange() // want `unboundedgo`
	})
}

func (e *Election) announceChange() {
	if e.leader == e.announced {
		return
	}
	e.announced = e.leader
	go work(e.leader) // want `rawgo`
}

func (e *Election) AlwaysError() {
	everySecond(func() {
		e.announce() // want `unboundedgo`
	})
}

func (e *Election) announce() {
	go work(e.leader) // want `rawgo`
}
