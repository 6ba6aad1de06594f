package regatta

import (
	"bufio"
	"net/http"
	"sync"

	"github.com/panjf2000/ants/v2"
)

type Timing struct{ Score func(line string) }

func (t *Timing) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	p, err := ants.NewPool(4) // fault: poolleak
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	var wg sync.WaitGroup
	defer wg.Wait()
	for sc := bufio.NewScanner(r.Body); sc.Scan(); {
		line := sc.Text()
		wg.Add(1)
		err := p.Submit(func() {
			defer wg.Done()
			t.Score(line)
		})
		if err != nil {
			wg.Done()
			return
		}
	}
}
