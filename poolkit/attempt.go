package poolkit

// An attempt follows a task from its start to its end, however that comes.
type attempt struct {
	host    *host
	ctx     lender // may be nil
	running bool
	err     error
}

func (h *host) begin(ctx lender) attempt { return attempt{host: h, ctx: ctx, running: true} }

func (a *attempt) end(err error) {
	if a.ctx != nil {
		a.ctx.end()
	}
	a.record(err)
}

// record counts a task whose context has ended.
func (a *attempt) record(err error) {
	a.running, a.err = false, err
	a.host.completed.Add(1)
}

// report must be deferred directly. It ends a task that has panicked or called
// Goexit, and gives failed the task's error, if any.
func (a *attempt) report(failed func(error)) {
	if a.running {
		a.end(a.host.pool.capture(a.host.name, recover()))
	}
	if a.err != nil {
		failed(a.err)
	}
}
