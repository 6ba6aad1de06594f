// Package wake tells a worker that there is something to do.
package wake

import "net"

var pending = make(chan struct{}, 1)

func Nudge() {
	select {
	case pending <- struct{}{}:
	default:
	}
}

func NudgeAndDial() {
	Nudge()
	_, _ = net.Dial("tcp", "peer")
}
