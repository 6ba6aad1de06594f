// Package replaced is first-party, as a directory replacement, but is not checked.
package replaced

func Spawn(task func()) { go task() }
