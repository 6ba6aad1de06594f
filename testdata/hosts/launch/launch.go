package launch

import "example.com/replaced"

func Later(task func()) { replaced.Spawn(task) }

func Spawner() replaced.Spawner { return replaced.Spawner{} }
