package names

import "github.com/poolvet/poolvet/poolkit"

const blank = ""

func Constant() (*poolkit.Pool, error) { return poolkit.New(poolkit.CPUBound(blank, 16)) }

func ReadElsewhere() (*poolkit.Pool, error) {
	config := poolkit.Config{CoreWorkers: 4, Queue: poolkit.FIFO(8)}
	println(config.Name)
	return poolkit.New(config)
}
