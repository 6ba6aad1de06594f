package calls

import (
	"math"

	antsv1 "github.com/panjf2000/ants"
	"github.com/panjf2000/ants/v2"
)

func AntsDefault(task func()) {
	ants.Submit(task)   // want `unboundedpool: ants.Submit uses the library's default pool`
	antsv1.Submit(task) // want `unboundedpool: antsv1.Submit uses the library's default pool`
}

func AntsZero() (*ants.Pool, error)     { return ants.NewPool(0) }  // want `unboundedpool: a size of 0`
func AntsNegative() (*ants.Pool, error) { return ants.NewPool(-1) } // want `unboundedpool: a size of -1`
func AntsSized() (*ants.Pool, error)    { return ants.NewPool(64) }

func AntsNonblocking() (*ants.Pool, error) {
	return ants.NewPool(0, ants.WithNonblocking(true)) // want `unboundedpool`
}

func AntsDefaultSize() (*ants.Pool, error) {
	return ants.NewPool(ants.DefaultAntsPoolSize) // want `unboundedpool: a size of ants.DefaultAntsPoolSize`
}

func AntsMaxInt() (*ants.Pool, error) { return ants.NewPool(math.MaxInt) } // want `unboundedpool`

func AntsPreallocated() (*ants.Pool, error) {
	return ants.NewPool(0, ants.WithPreAlloc(true)) // want `poolconfig: .*limit of 0`
}

func AntsNotPreallocated() (*ants.Pool, error) {
	return ants.NewPool(0, ants.WithPreAlloc(false)) // want `unboundedpool`
}

func AntsFunc(f func(any)) (*ants.PoolWithFunc, error) {
	return ants.NewPoolWithFunc(0, f) // want `unboundedpool`
}

func AntsGeneric() (*ants.PoolWithFuncGeneric[string], error) {
	return ants.NewPoolWithFuncGeneric(-1, work) // want `unboundedpool`
}

func AntsMulti() (*ants.MultiPool, error) {
	return ants.NewMultiPool(4, -1, ants.RoundRobin) // want `unboundedpool`
}

func AntsMultiOfNone() (*ants.MultiPool, error) {
	return ants.NewMultiPool(0, 8, ants.RoundRobin) // want `poolconfig: ants.NewMultiPool is asked for 0 pools`
}

func AntsMultiSized() (*ants.MultiPoolWithFuncGeneric[string], error) {
	return ants.NewMultiPoolWithFuncGeneric(4, 8, work, ants.LeastTasks)
}

// Tune cannot give a limit to a pool that has none.
func AntsTuned() *ants.Pool {
	pool, _ := ants.NewPool(0) // want `unboundedpool`
	pool.Tune(8)
	return pool
}

func AntsV1Zero() (*antsv1.Pool, error) { return antsv1.NewPool(0) } // want `poolconfig: .*the library refuses that`
func AntsV1() (*antsv1.Pool, error)     { return antsv1.NewPoolPreMalloc(8) }
