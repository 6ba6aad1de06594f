// Package old has the calls that meant something else in earlier versions of their libraries.
package old

import (
	"github.com/alitto/pond/v2"
	"github.com/panjf2000/ants/v2"
)

// Before v2.6.0, a queue size of zero is no bound.
func PondZero() pond.Pool    { return pond.NewPool(8, pond.WithQueueSize(0)) } // want `unboundedqueue`
func PondBounded() pond.Pool { return pond.NewPool(8, pond.WithQueueSize(64)) }

// Before v2.4.0, a size below 1 is an error.
func AntsZero() (*ants.Pool, error)     { return ants.NewPool(0) }  // want `poolconfig: .*refuses that`
func AntsNegative() (*ants.Pool, error) { return ants.NewPool(-1) } // want `poolconfig`
func AntsSized() (*ants.Pool, error)    { return ants.NewPool(8) }
