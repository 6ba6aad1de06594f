package suite

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"hash/fnv"
	"slices"
	"sort"
	"strings"
)

// This file gives a finding what identifies it as lines move.

// enclosingName names the function or variable whose declaration holds pos, or returns "".
func enclosingName(file *ast.File, pos token.Pos) string {
	i := sort.Search(len(file.Decls), func(i int) bool { return pos < file.Decls[i].End() })
	if i == len(file.Decls) {
		return ""
	}
	switch decl := file.Decls[i].(type) {
	case *ast.FuncDecl:
		if decl.Pos() <= pos || decl.Doc != nil && decl.Doc.Pos() <= pos {
			return receiverPrefix(decl) + decl.Name.Name
		}
	case *ast.GenDecl:
		at := slices.IndexFunc(decl.Specs, func(spec ast.Spec) bool { return spec.Pos() <= pos && pos < spec.End() })
		if at < 0 {
			return ""
		}
		switch spec := decl.Specs[at].(type) {
		case *ast.ValueSpec:
			return spec.Names[0].Name
		case *ast.TypeSpec:
			return spec.Name.Name
		}
	}
	return ""
}

func receiverPrefix(decl *ast.FuncDecl) string {
	if decl.Recv.NumFields() == 0 {
		return ""
	}
	receiver, _, _ := strings.Cut(types.ExprString(ast.Unparen(decl.Recv.List[0].Type)), "[")
	if strings.HasPrefix(receiver, "*") {
		return "(" + receiver + ")."
	}
	return receiver + "."
}

// codeHash digests the names and literals in node, so layout and comments do not count.
func codeHash(node ast.Node) string {
	hash := fnv.New32a()
	for part := range ast.Preorder(node) {
		switch part := part.(type) {
		case *ast.Ident:
			_, _ = fmt.Fprintln(hash, part.Name)
		case *ast.BasicLit:
			_, _ = fmt.Fprintln(hash, part.Value)
		}
	}
	return fmt.Sprintf("h%08x", hash.Sum32())
}
