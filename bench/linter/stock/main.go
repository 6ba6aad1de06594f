// Stock is poolvet's analyzer under the stock driver, to show what its own loader gains.
package main

import (
	"golang.org/x/tools/go/analysis/singlechecker"

	"github.com/poolvet/poolvet/analyzers"
)

func main() { singlechecker.Main(analyzers.Analyzer) }
