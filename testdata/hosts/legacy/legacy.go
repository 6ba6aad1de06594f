package legacy

func Excluded() { go println() }
