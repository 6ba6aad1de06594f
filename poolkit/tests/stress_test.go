package tests

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/poolvet/poolvet/poolkit"
)

// racing runs test for each queue, at several GOMAXPROCS. It runs in a bubble,
// where goroutines still race and a lost wake-up is reported as a deadlock.
func racing(t *testing.T, test func(*testing.T, poolkit.Queue)) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, processors := range []int{1, 2, 16} {
		runtime.GOMAXPROCS(processors)
		t.Run(fmt.Sprint("GOMAXPROCS ", processors), func(t *testing.T) { inBubbles(t, queues, test) })
	}
}

// together calls f(0) to f(n-1) concurrently.
func together(n int, f func(int)) {
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() { f(i) })
	}
	wg.Wait()
}

func TestRacingSubmittersFillThePoolExactly(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		config := fixed(2, queue)
		config.MaxWorkers = 5
		for range 15 {
			p := newPool(t, config)
			for range 2 { // first with no workers, then with sleeping ones
				var accepted atomic.Int64
				var running gauge
				gate := make(chan struct{})
				room := 5 + p.Stats().Capacity
				together(8, func(i int) {
					for range (room + 3 + i) / 8 { // three more than fit
						if p.Go(func() { running.enter(); <-gate }) == nil {
							accepted.Add(1)
						}
					}
				})
				synctest.Wait()
				assert.EqualValues(t, room, accepted.Load())
				assert.EqualValues(t, 5, running.peak.Load())
				close(gate)
				synctest.Wait()
			}
		}
	})
}

// Each submitter has at most one task in the pool, so the pool is never full.
func TestPoolWithRoomNeverRefuses(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for _, workers := range []int{1, 3} {
			p := newPool(t, fixed(workers, queue))
			together(workers+min(4, p.Stats().Capacity), func(int) {
				for range 1000 {
					f, err := poolkit.Submit(background, p, answer)
					if !assert.NoError(t, err) {
						return
					}
					assert.NoError(t, errorOf(f))
				}
			})
		}
	})
}

func TestOneWorkerKeepsEachSubmittersOrder(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for range 5 {
			p := newPool(t, withPolicy(fixed(1, queue), poolkit.Block))
			var orders [4][]int
			together(len(orders), func(submitter int) {
				for i := range 500 {
					assert.NoError(t, p.Go(func() { orders[submitter] = append(orders[submitter], i) }))
				}
			})
			synctest.Wait()
			for _, order := range orders {
				require.Equal(t, upTo(500), order)
			}
		}
	})
}

func TestRacingBatchesShareThePoolWithinItsLimit(t *testing.T) {
	racing(t, func(t *testing.T, queue poolkit.Queue) {
		for round := range 6 {
			p := newPool(t, withPolicy(fixed(3, queue), poolkit.Block))
			var running gauge
			together(6, func(i int) {
				var leaves atomic.Int64
				leaf := func() {
					running.enter()
					defer running.leave()
					if leaves.Add(1) == 40 && i == 0 && round%3 > 0 {
						[]func(){p.Shutdown, func() { p.ShutdownNow() }}[round%3-1]()
					}
					runtime.Gosched()
				}
				err := walk(background, p, []fanOut{forEach, group, forEachSeq}[i%3], 4, leaf)
				if err == nil {
					assert.EqualValues(t, 81, leaves.Load())
				} else {
					assert.ErrorIs(t, err, poolkit.ErrShutdown)
					assert.NotZero(t, round%3)
				}
			})
			require.LessOrEqual(t, running.peak.Load(), int64(3))
		}
	})
}
