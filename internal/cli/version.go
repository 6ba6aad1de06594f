package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func (c *command) printVersion() error {
	_, err := fmt.Fprintf(c.stdout, "poolvet %s, built with %s\n", version(), runtime.Version())
	return err
}
