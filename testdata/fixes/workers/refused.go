package workers

func (f *Farm) serve() { f.work(0) }

func (f *Farm) NotALiteral(n int) {
	for range n {
		f.wg.Go(f.serve)
	}
}

type Elastic struct {
	Farm
	live, most int
}

func (e *Elastic) work() {
	defer func() { e.live-- }()
	for job := range e.jobs {
		job()
	}
}

func (e *Elastic) Grow() {
	if e.live < e.most {
		e.live++
		go e.work()
	}
}
