package poolkit

import (
	"cmp"
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"
)

// A Pool runs tasks on a bounded set of named workers. Make one with [New], and
// end it with [Pool.Close]. Its methods are safe for concurrent use.
type Pool struct {
	// Fixed by New.
	config Config
	epoch  time.Time
	queue  backlog
	fifo   fifo       // the queue, if that is a FIFO
	times  *taskTimes // nil without MeasureTimes
	guest  *host      // runs tasks on their submitters

	errRejected, errShutdown, errDiscarded error

	closing, stopping         context.Context // end with Shutdown and with ShutdownNow; carry no values
	markClosing, markStopping context.CancelCauseFunc
	terminated                chan struct{}

	// Written under mu, read without it.
	signals atomic.Uint64
	state   atomic.Int32

	_  cacheLinePad
	mu backOffMutex // released with unlock, which acts on whatever changed

	core, max int
	workers   int // busy or idle, but not retired
	peak      int
	lastID    int
	idle      []*worker    // asleep, longest first
	alive     list[worker] // those with a goroutine, including retired ones not yet gone
	deferred  []*worker    // those that get a goroutine when a retired one is gone
	guests    int          // calls in progress outside workers, which hold back termination
	reaper    *time.Timer
	reaping   bool // whether reaper is set to fire

	blocked   list[submitter]
	batches   list[batch] // those that want another worker
	batchTurn bool        // whether a batch, rather than the queue, gets the next worker

	// Wake-ups go one at a time: whoever is woken clears the flag, and thereby
	// wakes the next if there is still reason to.
	wakingWorker, wakingSubmitter bool
	wakeUps                       wakeUps

	completedGone uint64 // by workers that have exited

	discarded, cancelled, drained, panicked atomic.Uint64

	seats     sync.Map    // from goroutineID to *host
	hasGroups atomic.Bool // until it has, nothing asks for a borrower's seat

	spareSubmitters sync.Pool // per pool, because a channel must not cross synctest bubbles

	rejected stripedCounter
}

// New returns a running pool with no workers yet, or an error that names the
// field of config to change.
func New(config Config) (*Pool, error) {
	if err := config.validate(); err != nil {
		return nil, poolError(config.Name, err)
	}
	config.KeepAlive = cmp.Or(config.KeepAlive, time.Minute)
	config.Factory.Labels = maps.Clone(config.Factory.Labels)
	if config.OnFull == nil {
		config.OnFull = Abort
	}
	p := &Pool{
		config:       config,
		epoch:        time.Now(),
		errRejected:  poolError(config.Name, ErrRejected),
		errShutdown:  poolError(config.Name, ErrShutdown),
		errDiscarded: poolError(config.Name, ErrDiscarded),
		terminated:   make(chan struct{}),
		core:         config.CoreWorkers,
		max:          cmp.Or(config.MaxWorkers, config.CoreWorkers),
	}
	p.closing, p.markClosing = context.WithCancelCause(context.Background())
	p.stopping, p.markStopping = context.WithCancelCause(context.Background())
	p.guest = p.newHost("caller", context.Background(), new(atomic.Uint64))
	if config.MeasureTimes {
		p.times = new(taskTimes)
	}
	switch config.Queue.kind {
	case fifoQueue:
		p.fifo.init(config.Queue.capacity)
		p.queue = &p.fifo
	case priorityQueue:
		p.queue = &ranking{capacity: config.Queue.capacity}
	default:
		p.queue = noBacklog{}
	}
	p.publishSignals()
	return p, nil
}

// Name returns the name that the pool was made with.
func (p *Pool) Name() string { return p.config.Name }

// Prestart starts the missing core workers, and returns how many it started.
func (p *Pool) Prestart() int {
	p.mu.Lock()
	defer p.unlock()
	started := 0
	for ; p.State() == Running && p.workers < p.core; started++ {
		// It is idle from this instant, so a submit that follows finds it free.
		w := p.addWorker(job{})
		w.asleep = true
		p.park(w)
	}
	return started
}

// Resize sets CoreWorkers and MaxWorkers together, under the rules of [New].
// New core workers start at once for queued tasks. Workers above max exit as
// their tasks end, and those above core after KeepAlive.
func (p *Pool) Resize(core, max int) error {
	if err := validateSize(core, max, p.config.Queue); err != nil {
		return poolError(p.config.Name, err)
	}
	p.mu.Lock()
	defer p.unlock()
	if p.State() != Running {
		return p.errShutdown
	}
	if !p.idleWorkersExpire() {
		p.restartIdleClocks()
	}
	p.core, p.max = core, cmp.Or(max, core)
	p.setReaper()
	return nil
}

// now reads the pool's monotonic clock.
func (p *Pool) now() time.Duration { return time.Since(p.epoch) }

// stamp is now if the pool measures times, and otherwise free.
func (p *Pool) stamp() time.Duration {
	if p.times == nil {
		return 0
	}
	return p.now()
}
