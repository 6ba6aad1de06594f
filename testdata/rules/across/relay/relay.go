// Package relay hands out a value of package deep, and calls it.
package relay

import "example.com/rules/across/deep"

func Sink() *deep.Sink { return &deep.Sink{} }

func Forward(line string) { Sink().Put(line) }
