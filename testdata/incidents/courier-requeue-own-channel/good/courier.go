// Package courier books collections with a carrier.
package courier

// Job is one collection.
type Job struct {
	Address string
	tries   int
}

// Depot books collections.
type Depot struct {
	jobs   chan Job
	book   func(Job) error
	giveUp func(Job)
}

// Open starts a Depot.
func Open(book func(Job) error, giveUp func(Job)) *Depot {
	d := &Depot{jobs: make(chan Job, 32), book: book, giveUp: giveUp}
	for range 4 {
		go d.work()
	}
	return d
}

// Add waits for room and queues a collection.
func (d *Depot) Add(address string) { d.jobs <- Job{Address: address} }

func (d *Depot) work() {
	for job := range d.jobs {
		if d.book(job) == nil {
			continue
		}
		job.tries++
		if job.tries == 5 {
			d.giveUp(job)
			continue
		}
		select {
		case d.jobs <- job:
		default:
			d.giveUp(job)
		}
	}
}
