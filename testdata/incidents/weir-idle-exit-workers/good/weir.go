package weir

import (
	"example.com/incidents/weir-idle-exit-workers/good/crew"
)

func Run(levels <-chan float64, record func(float64)) {
	c := crew.New()
	for l := range levels {
		c.Do(func() { record(l) })
	}
}
