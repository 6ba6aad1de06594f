package model

import (
	"go/ast"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/code"
)

// IsTestSupport reports whether node is in a file that is test code in all but name. Its only load is a test's.
func (m *Model) IsTestSupport(node ast.Node) bool {
	return !m.Options.Tests && slices.ContainsFunc(m.Code.Files, func(file *ast.File) bool {
		return file.FileStart <= node.Pos() && node.Pos() < file.FileEnd && code.Imports(file, "testing")
	})
}

// Go runs the words of a folder's name together, as in httptest and testutil.
var (
	testWord  = regexp.MustCompile(`^(test|mock|fake|fixture|e2e)|(tests?|testing|mocks?)$`)
	lookalike = regexp.MustCompile(`^(testnet|testimon|(la|at|con|pro|fas|shor|grea|speed)tests?$)`)
)

// IsNamedForTests reports whether the name of the file of node, or of a folder above it, suggests that only
// tests use it. Unlike an import of testing that is no proof, so it only lowers a finding's level.
func (m *Model) IsNamedForTests(node ast.Node) bool {
	path := m.folder + "/" + filepath.Base(m.Code.Fset.Position(node.Pos()).Filename)
	words := strings.FieldsFunc(strings.ToLower(path), func(r rune) bool { return strings.ContainsRune("/_-.", r) })
	return !m.Options.Tests && slices.ContainsFunc(words, func(word string) bool { return testWord.MatchString(word) && !lookalike.MatchString(word) })
}
