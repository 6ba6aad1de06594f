// Package untouched holds fixable code that is not reported.
package untouched

//poolvet:ignore rawgo to be left alone
func Suppressed(work func()) { go work() }
