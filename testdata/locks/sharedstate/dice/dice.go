// Package dice has a generator that is safe to share.
package dice

import "math/rand/v2"

type globalSource struct{}

func (globalSource) Uint64() uint64 { return rand.Uint64() }

var Shared = rand.New(globalSource{})
