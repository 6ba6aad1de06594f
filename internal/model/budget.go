package model

import (
	"go/types"

	"github.com/poolvet/poolvet/internal/code"
)

// What is asked for each start must not cost more as the package grows. These bounds see to that.
const (
	mostWrites      = 64  // of a variable, or calls of a function, through which a size is traced
	mostInvocations = 256 // calls that are examined for what repeats one callback or send
	mostAlike       = 6   // like ops, before a start or after it, that each get a search of the control flow
)

// Writes stands in for that of the package, and lists only the first of very many.
func (b *builder) Writes(v *types.Var) []code.Write {
	const most = 256
	writes := b.Package.Writes(v)
	return writes[:min(len(writes), most)]
}

// mayWalk reports whether one more search may go through f. A huge function is open only
// to the first few, as it may have a start of its own for every few lines.
func (b *builder) mayWalk(f *code.Func) bool {
	const mostWalks = 32
	if f.IsHuge() {
		b.walks[f]++
	}
	return b.walks[f] <= mostWalks
}
