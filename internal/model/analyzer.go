package model

import (
	"reflect"

	"golang.org/x/tools/go/analysis"
)

// Analyzer builds the model with the default options. Its result is the package's *Model.
var Analyzer = &analysis.Analyzer{
	Name:       "poolvetmodel",
	Doc:        "finds a package's goroutine starts, limiters, pools and queues",
	ResultType: reflect.TypeFor[*Model](),
	FactTypes:  []analysis.Fact{new(Summary)},
	Run:        func(pass *analysis.Pass) (any, error) { return Build(pass, DefaultOptions()), nil },
}
