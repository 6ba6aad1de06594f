package model

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Analyzer builds the model with the default options.
var Analyzer = NewAnalyzer(func(*analysis.Pass) (Options, error) { return DefaultOptions(), nil })

// NewAnalyzer returns an analyzer whose result is the package's *Model. Options
// are asked for each package, as the modules of a workspace may differ in them.
func NewAnalyzer(options func(*analysis.Pass) (Options, error)) *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:       "poolvetmodel",
		Doc:        "finds a package's goroutine starts, limiters, pools and queues",
		ResultType: reflect.TypeFor[*Model](),
		FactTypes:  []analysis.Fact{new(Summary)},
		Run: func(pass *analysis.Pass) (any, error) {
			opts, err := options(pass)
			if err != nil {
				return nil, err
			}
			return Build(pass, opts), nil
		},
	}
}
