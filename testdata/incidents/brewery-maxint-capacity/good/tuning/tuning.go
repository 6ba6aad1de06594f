package tuning

import (
	"runtime"
	"time"
)

const Idle = 30 * time.Second

func Workers() int { return min(256, 8*runtime.NumCPU()) }
