package cli

import "os"

// ballast is never touched, so it takes no memory. It counts as live heap, which
// spares a short run the many collections that a heap needs to grow from nothing.
var ballast []byte

func tuneCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" && ballast == nil {
		ballast = make([]byte, 64<<20)
	}
}
