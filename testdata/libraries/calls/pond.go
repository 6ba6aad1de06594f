package calls

import (
	"sync"

	pondv1 "github.com/alitto/pond"
	"github.com/alitto/pond/v2"
)

func PondDefault(items []string) error {
	pond.Submit(func() {})                      // want `unboundedpool: pond.Submit uses the library's default pool`
	pond.SubmitErr(func() error { return nil }) // want `unboundedpool`
	group := pond.NewGroup()                    // want `unboundedpool: group has no limit`
	for _, item := range items {
		group.Submit(func() { work(item) })
	}
	return group.Wait()
}

func PondZero() pond.Pool     { return pond.NewPool(0, pond.WithQueueSize(8)) } // want `unboundedpool`
func PondNegative() pond.Pool { return pond.NewPool(-1) }                       // want `poolconfig`
func PondQueue() pond.Pool    { return pond.NewPool(8) }                        // want `unboundedqueue: pond.NewPool limits its workers, but`
func PondBounded() pond.Pool  { return pond.NewPool(8, pond.WithQueueSize(64)) }
func PondHandoff() pond.Pool  { return pond.NewPool(8, pond.WithQueueSize(0)) }

func PondUnbounded() pond.Pool {
	return pond.NewPool(8, pond.WithQueueSize(pond.Unbounded)) // want `unboundedqueue`
}

func PondNonBlocking() pond.Pool {
	return pond.NewPool(8, pond.WithNonBlocking(true)) // want `unboundedqueue`
}

func PondResults() pond.ResultPool[int]     { return pond.NewResultPool[int](8) } // want `unboundedqueue`
func PondZeroResults() pond.ResultPool[int] { return pond.NewResultPool[int](0) } // want `unboundedpool`

func PondResized() pond.Pool {
	pool := pond.NewPool(8, pond.WithQueueSize(64))
	pool.Resize(0) // want `unboundedpool`
	return pool
}

func PondResizedWithQueue(n int) pond.Pool {
	pool := pond.NewPool(8) // want `unboundedqueue`
	pool.Resize(n)
	return pool
}

func PondDefaultSubpool() pond.Pool { return pond.NewSubpool(8) } // want `unboundedqueue`

func PondSubpool(jobs <-chan string) {
	parent := pond.NewPool(8, pond.WithQueueSize(64))
	defer parent.StopAndWait()
	child := parent.NewSubpool(0)
	for job := range jobs {
		child.Submit(func() { work(job) })
	}
}

func PondV1OneWorker() *pondv1.WorkerPool { return pondv1.New(0, 0) }
func PondV1Huge() *pondv1.WorkerPool      { return pondv1.New(8, 10_000_000) } // want `unboundedqueue: .*holds 10_000_000 items`

func PondV1(jobs <-chan string) {
	pool := pondv1.New(8, 64)
	defer pool.StopAndWait()
	group := pool.Group()
	for job := range jobs {
		group.Submit(func() { work(job) })
	}
	group.Wait()
}

func PondPanics(wg *sync.WaitGroup, task func()) {
	recovering, crashing := pond.NewPool(1, pond.WithQueueSize(1)), pond.NewPool(1, pond.WithQueueSize(1), pond.WithoutPanicRecovery())
	wg.Add(2)
	recovering.Submit(func() {
		task()
		wg.Done() // want `lostdone: wg.Done is not deferred`
	})
	crashing.Submit(func() {
		task()
		wg.Done()
	})
}
