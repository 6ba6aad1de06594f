package gang

type Gang struct{ tasks chan func() }

func New(n int) *Gang {
	g := &Gang{tasks: make(chan func())}
	for range n {
		go func() {
			for t := range g.tasks {
				t()
			}
		}()
	}
	return g
}

func (g *Gang) Submit(f func() int) <-chan int {
	res := make(chan int, 1)
	g.tasks <- func() { res <- f() }
	return res
}

func (g *Gang) Close() { close(g.tasks) }
