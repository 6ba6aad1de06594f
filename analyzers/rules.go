package analyzers

import (
	"github.com/poolvet/poolvet/analyzers/directive"
	"github.com/poolvet/poolvet/analyzers/doublecheck"
	"github.com/poolvet/poolvet/analyzers/fanout"
	"github.com/poolvet/poolvet/analyzers/lockrelease"
	"github.com/poolvet/poolvet/analyzers/lostdone"
	"github.com/poolvet/poolvet/analyzers/lostreject"
	"github.com/poolvet/poolvet/analyzers/poolconfig"
	"github.com/poolvet/poolvet/analyzers/pooldeadlock"
	"github.com/poolvet/poolvet/analyzers/poolleak"
	"github.com/poolvet/poolvet/analyzers/rawgo"
	"github.com/poolvet/poolvet/analyzers/sharedstate"
	"github.com/poolvet/poolvet/analyzers/timerpanic"
	"github.com/poolvet/poolvet/analyzers/unboundedgo"
	"github.com/poolvet/poolvet/analyzers/unboundedpool"
	"github.com/poolvet/poolvet/analyzers/unboundedqueue"
	"github.com/poolvet/poolvet/analyzers/unnamedworker"
	"github.com/poolvet/poolvet/internal/rule"
)

// Rules lists every rule, in the order of the docs.
var Rules = []*rule.Rule{
	rawgo.Rule,
	fanout.Rule,
	unboundedgo.Rule,
	unboundedpool.Rule,
	unboundedqueue.Rule,
	unnamedworker.Rule,
	poolleak.Rule,
	pooldeadlock.Rule,
	lostreject.Rule,
	poolconfig.Rule,
	lockrelease.Rule,
	lostdone.Rule,
	sharedstate.Rule,
	doublecheck.Rule,
	timerpanic.Rule,
	directive.Rule,
}
