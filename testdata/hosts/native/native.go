// Package native reaches each host as cgo's output, which calls itself generated.
package native

// static int answer(void) { return 42; }
import "C"

func Run() {
	n := C.answer()
	go println(n)
	go println(n) //poolvet:ignore rawgo directives survive cgo
}
