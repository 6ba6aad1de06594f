package analyzers

import (
	"github.com/poolvet/poolvet/analyzers/directive"
	"github.com/poolvet/poolvet/analyzers/doublecheck"
	"github.com/poolvet/poolvet/analyzers/lockrelease"
	"github.com/poolvet/poolvet/analyzers/rawgo"
	"github.com/poolvet/poolvet/internal/rule"
)

// Rules lists every rule, in the order of the docs.
var Rules = []*rule.Rule{
	rawgo.Rule,
	lockrelease.Rule,
	doublecheck.Rule,
	directive.Rule,
}
