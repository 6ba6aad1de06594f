package poolkit

import (
	"sync/atomic"
	"unsafe"
)

const stripeBits = 4

// A stripedCounter is a count that many goroutines can raise at once without
// passing one cache line between their cores.
type stripedCounter [1 << stripeBits]struct {
	_ [56]byte
	n atomic.Uint64
}

// add picks a stripe by hashing a stack address, which differs between goroutines.
// The address is only a number here. A random stripe is no use, since the cores
// would still take turns at each one.
func (c *stripedCounter) add() {
	const goldenRatio = 0x9e3779b97f4a7c15
	var local byte
	c[uint64(uintptr(unsafe.Pointer(&local)))*goldenRatio>>(64-stripeBits)].n.Add(1)
}

func (c *stripedCounter) load() uint64 {
	var sum uint64
	for i := range c {
		sum += c[i].n.Load()
	}
	return sum
}
