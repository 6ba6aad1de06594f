package untouched

func Excluded(work func()) { go work() }
