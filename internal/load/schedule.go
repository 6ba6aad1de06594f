package load

import (
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
)

// schedule processes each unit after those that it needs, on all processors.
// Of the units that are ready, the one that starts the longest chain goes first.
func (l *loader) schedule(units []*unit) {
	waitingFor, chains := map[*unit]int{}, map[*unit]int{}
	var ready []*unit // by rising length of chain
	enqueue := func(u *unit) {
		at, _ := slices.BinarySearchFunc(ready, u, func(a, b *unit) int { return chain(a, chains) - chain(b, chains) })
		ready = slices.Insert(ready, at, u)
	}
	for _, u := range units {
		if waitingFor[u] = len(u.needs); len(u.needs) == 0 {
			enqueue(u)
		}
	}

	workers := runtime.GOMAXPROCS(0)
	var group errgroup.Group
	group.SetLimit(workers)
	finished := make(chan *unit, workers)
	running := 0
	l.progress(0, len(units))
	for done := range units {
		for ; running < workers && len(ready) > 0; running++ {
			u := ready[len(ready)-1]
			ready = ready[:len(ready)-1]
			group.Go(func() error {
				u.err = l.process(u)
				finished <- u
				return nil
			})
		}
		u := <-finished
		running--
		for _, importer := range u.importers {
			if waitingFor[importer]--; waitingFor[importer] == 0 {
				enqueue(importer)
			}
		}
		l.progress(done+1, len(units))
	}
	_ = group.Wait() // each unit keeps its own error
}

func (l *loader) progress(done, total int) {
	if l.Progress != nil {
		l.Progress(done, total)
	}
}

// chain estimates the work on the longest path from u to a named package.
func chain(u *unit, known map[*unit]int) int {
	if length, ok := known[u]; ok {
		return length
	}
	longest := 0
	for _, importer := range u.importers {
		longest = max(longest, chain(importer, known))
	}
	work := len(u.GoFiles)
	if u.analysed {
		work *= 10 // bodies are most of the work
	}
	known[u] = longest + work
	return known[u]
}
