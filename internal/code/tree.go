package code

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

// A tree lists the nodes of one file in preorder, which is the order of their
// positions. That finds a node's parent with no map, whose upkeep would cost
// more than all the analysis.
type tree struct {
	start   token.Pos
	entries []entry
	firsts  []int32 // for each stride of the file, the first entry that is not before it
}

const stride = 32 // bytes

type entry struct {
	node   ast.Node
	offset int32 // never less than that of the entry before
	parent int32 // -1 for a declaration
}

// What source usually has, a little on the dense side, to size the index at once.
const bytesPerNode, bytesPerName, bytesPerSpelling, mostSpellings = 6, 12, 100, 8000

func newTree(file *ast.File) *tree {
	size := file.FileEnd - file.FileStart
	return &tree{start: file.FileStart, entries: make([]entry, 0, size/bytesPerNode), firsts: make([]int32, 0, size/stride+1)}
}

func (t *tree) add(node ast.Node, parent int32) int32 {
	offset := t.offsetOf(node, parent)
	if n := len(t.entries); n > 0 {
		// The type of a declared function begins at the keyword, before its name.
		offset = max(offset, t.entries[n-1].offset)
	}
	for len(t.firsts) <= int(offset/stride) {
		t.firsts = append(t.firsts, int32(len(t.entries)))
	}
	t.entries = append(t.entries, entry{node, offset, parent})
	return int32(len(t.entries) - 1)
}

func (t *tree) offsetOf(node ast.Node, parent int32) int32 {
	// Asking each link of a long sum for its position would go down the whole chain again.
	if link, ok := node.(*ast.BinaryExpr); ok {
		if sum, ok := t.entries[parent].node.(*ast.BinaryExpr); ok && sum.X == link {
			return t.entries[parent].offset
		}
	}
	return int32(node.Pos() - t.start)
}

// seek returns the tree that holds pos, and its first entry that is not before pos.
func (p *Package) seek(pos token.Pos) (*tree, int) {
	i, found := slices.BinarySearchFunc(p.trees, pos, func(t *tree, pos token.Pos) int { return cmp.Compare(t.start, pos) })
	if !found {
		i--
	}
	if i < 0 {
		return &tree{}, 0
	}
	t := p.trees[i]
	offset := int(pos - t.start)
	if offset/stride >= len(t.firsts) {
		return t, len(t.entries)
	}
	first := int(t.firsts[offset/stride])
	for first < len(t.entries) && int(t.entries[first].offset) < offset {
		first++
	}
	return t, first
}

// parentEntry returns the entry of the parent of node, or -1.
func (p *Package) parentEntry(node ast.Node) (*tree, int32) {
	if node == nil {
		return nil, -1
	}
	t, first := p.seek(node.Pos())
	_, isSignature := node.(*ast.FuncType)
	for _, e := range t.entries[first:] {
		if e.node == node {
			return t, e.parent
		}
		if e.offset != t.entries[first].offset && !isSignature {
			break
		}
	}
	return nil, -1
}

// Parent returns the node that directly contains node, or nil for a declaration.
func (p *Package) Parent(node ast.Node) ast.Node {
	if t, i := p.parentEntry(node); i >= 0 {
		return t.entries[i].node
	}
	return nil
}

func isFunc(node ast.Node) bool {
	switch node.(type) {
	case *ast.FuncDecl, *ast.FuncLit:
		return true
	}
	return false
}

// Ancestors yields each node around node with its child on the way there,
// innermost first, up to the body of the enclosing function.
func (p *Package) Ancestors(node ast.Node) func(yield func(parent, child ast.Node) bool) {
	return func(yield func(parent, child ast.Node) bool) {
		child := node
		for t, i := p.parentEntry(node); i >= 0 && !isFunc(t.entries[i].node); i = t.entries[i].parent {
			if !yield(t.entries[i].node, child) {
				return
			}
			child = t.entries[i].node
		}
	}
}

// Enclosing returns the innermost function around node, or nil at package level.
func (p *Package) Enclosing(node ast.Node) *Func {
	for t, i := p.parentEntry(node); i >= 0; i = t.entries[i].parent {
		if isFunc(t.entries[i].node) {
			return p.funcs[t.entries[i].node]
		}
	}
	return nil
}

// between returns the entries of the nodes that start from pos up to end, in one file.
func (p *Package) between(pos, end token.Pos) []entry {
	t, first := p.seek(pos)
	if other, last := p.seek(end); other == t && first < last {
		return t.entries[first:last]
	}
	return nil
}

// Size returns the number of nodes in node: a measure of code that comments, names and line ends leave alone.
func (p *Package) Size(node ast.Node) int { return len(p.between(node.Pos(), node.End())) }

// Gap returns the number of nodes between x and y.
func (p *Package) Gap(x, y ast.Node) int {
	return len(p.between(min(x.End(), y.End()), max(x.Pos(), y.Pos())))
}
