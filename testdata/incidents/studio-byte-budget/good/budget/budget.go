package budget

import (
	"sync/atomic"
)

const total = 512 << 20

type Bytes struct{ used atomic.Int64 }

func (b *Bytes) Reserve(n int) bool {
	if b.used.Add(int64(n)) > total {
		b.Refund(n)
		return false
	}
	return true
}

func (b *Bytes) Refund(n int) { b.used.Add(-int64(n)) }
