package salon

type Open struct {
	ID   uint32
	Path string
}

func Mux(opens <-chan Open, serve func(Open), refuse func(uint32)) {
	active := map[uint32]bool{}
	finished := make(chan uint32)
	for opens != nil || len(active) > 0 {
		select {
		case o, ok := <-opens:
			if !ok {
				opens = nil
				continue
			}
			if active[o.ID] {
				refuse(o.ID)
				continue
			}
			active[o.ID] = true
			go func() { // fault: unboundedgo
				serve(o)
				finished <- o.ID
			}()
		case id := <-finished:
			delete(active, id)
		}
	}
}
