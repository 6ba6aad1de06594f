package poolkit

// Signals tell goroutines that work without the pool's lock when to take it.
//
// No wake-up is lost because each side writes before it reads: the lock's holder
// publishes signals and then looks at the ring, and the others change the ring
// and then look at the signals.
const (
	submitWithLock uint64 = 1 << iota // a push is not all that admission needs
	takeWithLock                      // a pop is not all that a free worker needs
	reportPush                        // a queued job would get a worker
	reportPop                         // room would admit a blocked submitter
	shareWorkers                      // something outside the ring waits for a batch to give up its worker
	saturated                         // no worker sleeps, and none can be added

	signalVersion // the bits from here up count the changes
)

func (p *Pool) signalled(signal uint64) bool { return p.signals.Load()&signal != 0 }

func (p *Pool) publishSignals() {
	signals := submitWithLock | takeWithLock
	if p.config.Queue.kind == fifoQueue {
		signals = p.ringSignals()
	}
	if p.workers > p.max || p.batches.len > 0 && p.batchHasRival() {
		signals |= shareWorkers
	}
	if old := p.signals.Load(); old%signalVersion != signals {
		p.signals.Store(old - old%signalVersion + signalVersion + signals)
	}
}

// ringSignals are for those who use a FIFO queue's ring directly.
func (p *Pool) ringSignals() (signals uint64) {
	if len(p.idle) > 0 && !p.wakingWorker {
		signals |= reportPush
	}
	if p.belowCore() {
		signals |= submitWithLock | reportPush
	}
	if p.workers > p.max || p.batches.len > 0 {
		signals |= takeWithLock
	}
	if p.blocked.len > 0 && !p.wakingSubmitter {
		signals |= reportPop
	}
	if len(p.idle) == 0 && p.workers >= p.max {
		signals |= saturated
	}
	return signals
}

// batchHasRival reports whether something outside the ring waits for a worker.
func (p *Pool) batchHasRival() bool {
	return p.batches.len > 1 || p.blocked.len > 0 || p.config.Queue.kind == priorityQueue && p.queue.len() > 0
}

// workerWanted reports whether a batch should give up its worker.
func (p *Pool) workerWanted() bool {
	return p.signalled(shareWorkers) || p.config.Queue.kind == fifoQueue && p.fifo.len() > 0
}
