package model

import (
	"fmt"
	"slices"

	"github.com/poolvet/poolvet/internal/code"
)

// A Summary is what a package tells its importers. It is self-contained, as
// hosts differ in which facts of indirect imports they deliver.
type Summary struct {
	Own *Table
	// Indirect holds the tables of the packages whose types its API hands out.
	Indirect []*Table
}

// AFact marks a Summary as a fact.
func (*Summary) AFact() {}

func (s *Summary) String() string { return fmt.Sprintf("summary of %d functions", len(s.Own.Funcs)) }

// A Table describes the functions of one package that importers need to know.
type Table struct {
	Path, Module   string
	Capped         []string // the fields whose length it caps
	Interfaces     []string // its exported ones
	HandsOut       []string // the paths of its summary's indirect tables
	OptionalLimits []OptionalLimit
	Driven         []Driven
	Funcs          []*FuncSummary // in source order, so that equal code gives equal bytes
}

// A FuncKey names a function or a method in the same way in every package.
type FuncKey struct{ Package, Type, Name string }

// A FuncSummary is what a call of one function does.
type FuncSummary struct {
	// Keys name the function, and then the interface methods that it implements.
	Keys    []FuncKey
	Leaks   []LeakSummary
	Effects []EffectSummary
	Uses    []Use        // by parameter
	Feeds   []Feed       // the groups that it is passed and submits to
	Sizes   []int        // the slots that say how many workers it starts
	Result  *FuncSummary // of the function that it returns
	Backlog BacklogUse
	// Enqueues is set if it waits for room to hand a function to the workers of its receiver.
	Enqueues bool
	// Pool is set if it returns a running pool that has to be stopped.
	Pool bool
	// LimitsConnections is set if it returns a listener that does.
	LimitsConnections bool
}

// A LeakSummary is a leak, without syntax.
type LeakSummary struct {
	Chain    []string
	Length   int
	Where    string
	Many     Repetition
	Flaw     Flaw
	Keeper   *Keeper
	Effects  []EffectSummary
	Owners   []int
	Launches int
	Doubt    int

	Kept, Lasting, Endless, Named, Pooled bool
}

// An EffectSummary is an effect, without syntax.
type EffectSummary struct {
	Kind           opKind
	Flags          opFlag
	Depth          uint8
	Key            string
	Slot, RootSlot int
}

// A Feed says that a function submits to the group in Slot.
type Feed struct {
	Slot   int
	Repeat Repetition
	Where  string
}

func (f *FuncSummary) isEmpty() bool {
	return len(f.Leaks)+len(f.Effects)+len(f.Uses)+len(f.Feeds)+len(f.Sizes) == 0 && f.Result == nil && !f.Pool && !f.Enqueues && !f.LimitsConnections && f.Backlog == BacklogUse{}
}

func (f *FuncSummary) effects() []effect { return restoreEffects(f.Effects) }

func (f *FuncSummary) use(slot int) Use {
	if slot < 1 || len(f.Uses) == 0 {
		return Use{}
	}
	return f.Uses[min(slot, len(f.Uses))-1]
}

func summariseEffects(effects []effect) (summaries []EffectSummary) {
	for _, e := range effects {
		key := e.place.key
		if key == "" {
			key = placeKey(e.place.Var)
		}
		if key != "" || e.slot != code.NoSlot || e.isAny(opBlock, opLabel, opDeadline) {
			summaries = append(summaries, EffectSummary{e.kind, e.flags, e.depth, key, e.slot, e.rootSlot})
		}
	}
	return summaries
}

func restoreEffects(summaries []EffectSummary) []effect {
	effects := make([]effect, len(summaries))
	for i, e := range summaries {
		effects[i] = effect{op{kind: e.Kind, flags: e.Flags, depth: e.Depth, place: place{key: e.Key}}, e.Slot, e.RootSlot}
	}
	return effects
}

func (l *leak) summarise() LeakSummary {
	return LeakSummary{
		Chain: l.trail.first(), Length: l.trail.length, Where: l.where, Many: l.many, Flaw: l.flaw, Keeper: l.keeper,
		Effects: summariseEffects(l.effects), Owners: l.slots, Launches: l.launches, Doubt: l.doubt,
		Kept: l.kept, Lasting: l.lasting, Endless: l.endless, Named: l.named, Pooled: l.pooled,
	}
}

func (s LeakSummary) restore() *leak {
	var chain *trail
	for i, name := range slices.Backward(s.Chain) {
		chain = &trail{name, chain, s.Length - i}
	}
	return &leak{
		slots: s.Owners, kept: s.Kept, endless: s.Endless, trail: chain, where: s.Where, many: s.Many, flaw: s.Flaw, keeper: s.Keeper,
		effects: restoreEffects(s.Effects), launches: s.Launches, doubt: s.Doubt,
		lasting: s.Lasting, named: s.Named, pooled: s.Pooled,
	}
}
