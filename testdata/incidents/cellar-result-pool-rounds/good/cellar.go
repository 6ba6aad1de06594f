package cellar

import (
	"bufio"
	"errors"
	"net"

	"github.com/sourcegraph/conc/pool"
)

func Appraise(feed net.Conn, price func(string) (int, error)) (int, error) {
	total := 0
	var failed error
	add := func(values []int, err error) {
		failed = errors.Join(failed, err)
		for _, v := range values {
			total += v
		}
	}
	p := pool.NewWithResults[int]().WithErrors()
	n := 0
	sc := bufio.NewScanner(feed)
	for sc.Scan() {
		bottle := sc.Text()
		p.Go(func() (int, error) { return price(bottle) })
		if n++; n%64 == 0 {
			add(p.Wait())
			p = pool.NewWithResults[int]().WithErrors()
		}
	}
	add(p.Wait())
	return total, errors.Join(failed, sc.Err())
}
