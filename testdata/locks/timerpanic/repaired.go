package timerpanic

// The shapes of faults that public projects have fixed, each with its repair.

import (
	"log"
	"time"
)

// A worker that reports between sleeps.
func (c *cache) report() {
	for {
		time.Sleep(time.Second)
		c.evict()
	}
}

func (c *cache) reportRepaired() {
	defer logPanic()
	for {
		time.Sleep(time.Second)
		c.evict()
	}
}

func (c *cache) startReports() {
	go c.report() // want `periodic work`
	go c.reportRepaired()
}

// A scheduler's loop, repaired by guarding each run or the whole goroutine.
func (c *cache) schedule(ticker *time.Ticker, stop chan struct{}) {
	go func() { // want `periodic work`
		for {
			select {
			case <-ticker.C:
				c.evict()
			case <-stop:
				return
			}
		}
	}()
	go func() {
		for {
			select {
			case <-ticker.C:
				guarded(func() { c.evict() })
			case <-stop:
				return
			}
		}
	}()
}

// A daily job that runs once at the start, and is told the time of each tick.
func daily(ticker *time.Ticker, job func(time.Time)) {
	go func() { // want `periodic work`
		for job(time.Now()); ; {
			at := <-ticker.C
			job(at)
		}
	}()
	go func() {
		defer func() {
			if failure := recover(); failure != nil {
				log.Print(failure)
			}
		}()
		for job(time.Now()); ; {
			at := <-ticker.C
			job(at)
		}
	}()
}
