package workers

func (f *Farm) serve() { f.work(0) }

func (f *Farm) NotALiteral(n int) {
	for range n {
		f.wg.Go(f.serve)
	}
}
