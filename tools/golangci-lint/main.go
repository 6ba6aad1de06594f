// Golangci-lint is golangci-lint with the poolvet plugin: what "golangci-lint
// custom" builds, but from modules alone. CI lints this repository with it, and
// compares it with the other hosts.
package main

import (
	"fmt"
	"os"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/poolvet/poolvet/analyzers/golangci"
)

func main() {
	// This version makes golangci-lint hash its own binary into the keys of its cache.
	if err := commands.Execute(commands.BuildInfo{Version: "(devel)"}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
