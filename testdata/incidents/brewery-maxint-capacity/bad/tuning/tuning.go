package tuning

import (
	"math"
	"time"
)

const Idle = 30 * time.Second
const Workers = math.MaxInt32
