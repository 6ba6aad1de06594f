package semaphores

import (
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// atOnce returns how many calls of work with the given item are under way when no more can begin.
func atOnce(t *testing.T, item string, run func(items []string, work func(string))) (n int32) {
	synctest.Test(t, func(*testing.T) {
		var busy atomic.Int32
		var wg sync.WaitGroup
		gate := make(chan struct{})
		wg.Go(func() {
			run([]string{"item", "item", "item", "item", "item"}, func(got string) {
				if got == item {
					busy.Add(1)
					<-gate
				}
			})
		})
		synctest.Wait()
		n = busy.Load()
		close(gate)
		wg.Wait()
	})
	return n
}

// This test passes before the fixes, and after them.
func TestAsMuchWorkRunsAtOnce(t *testing.T) {
	got := [...]int32{atOnce(t, "item", Deferred), atOnce(t, "first", WorksFirst), atOnce(t, "last", WorksLast), atOnce(t, "after", WorksAfter)}
	if got != [...]int32{2, 5, 5, 5} {
		t.Errorf("got %v", got)
	}
}
