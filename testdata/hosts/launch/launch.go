package launch

import "example.com/replaced"

func Later(task func()) { replaced.Spawn(task) }
