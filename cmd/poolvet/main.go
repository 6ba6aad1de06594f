// Poolvet checks that load cannot make a Go program start goroutines, or queue
// work, without limit. Run "poolvet -help" for its flags.
package main

import (
	"os"

	"github.com/poolvet/poolvet/analyzers"
	"github.com/poolvet/poolvet/internal/cli"
)

func main() { os.Exit(cli.Main(analyzers.Rules)) }
