package cli

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory. It counts as live heap, which
// spares a run the many collections that a heap needs to grow from nothing.
var ballast []byte

// tuneCollector lets the heap grow to one and a half times what is live, plus 48 MiB.
func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		ballast = make([]byte, 96<<20)
		debug.SetGCPercent(50)
	}
}
