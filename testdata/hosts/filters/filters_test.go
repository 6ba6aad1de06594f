package filters

func inTest() { go println() }
