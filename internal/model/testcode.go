package model

import (
	"go/ast"
	"path/filepath"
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

var testWords = strings.Fields("test tests testing testsuite testutil testutils testhelper testhelpers fixture fixtures mock mocks fake e2e")

// isNamedForTests reports whether the name of the file of node, or of a folder above it, suggests that only
// tests use it. Unlike an import of testing that is no proof, so it only lowers a finding's level.
func (b *builder) isNamedForTests(node ast.Node) bool {
	file := strings.TrimSuffix(filepath.Base(b.Fset.Position(node.Pos()).Filename), ".go")
	return !b.Options.Tests && slices.ContainsFunc(slices.Concat(strings.Split(b.folder, "/"), strings.Split(file, "_")), func(word string) bool {
		return slices.Contains(testWords, word)
	})
}
