// Package replaced is first-party, as a directory replacement, but is not checked.
package replaced

func Spawn(task func()) { go task() }

type Spawner struct{}

func (Spawner) Spawn(task func()) { go task() }
