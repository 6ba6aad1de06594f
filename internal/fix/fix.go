// Package fix applies the rules' suggested fixes to files.
package fix

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"go/format"
	"go/token"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/natefinch/atomic"
	"golang.org/x/tools/go/analysis"
)

// An Edit replaces a range of bytes in a file.
type Edit struct {
	File       string
	FileSize   int // when it was analysed
	Start, End int
	Text       string
}

// A Fix is a group of edits, of which all are made or none.
type Fix []Edit

// From frees a suggested fix, which may be nil, from its file set.
func From(fset *token.FileSet, suggested *analysis.SuggestedFix) (fix Fix) {
	if suggested == nil {
		return nil
	}
	for _, edit := range suggested.TextEdits {
		file := fset.File(edit.Pos)
		fix = append(fix, Edit{file.Name(), file.Size(), file.Offset(edit.Pos), file.Offset(max(edit.Pos, edit.End)), string(edit.NewText)})
	}
	return fix
}

// A Change is the old and new content of a file.
type Change struct {
	File     string
	Old, New []byte
}

// Plan merges fixes into changes, and counts the fixes that it took. It leaves
// out a fix that overlaps an earlier one, and makes equal edits, such as a new
// import, once.
func Plan(fixes []Fix) (changes []Change, taken int, err error) {
	byFile := map[string][]Edit{}
	for _, fix := range fixes {
		if len(fix) == 0 || slices.ContainsFunc(fix, func(e Edit) bool { return slices.ContainsFunc(byFile[e.File], e.overlaps) }) {
			continue
		}
		taken++
		for _, edit := range fix {
			if !slices.Contains(byFile[edit.File], edit) {
				byFile[edit.File] = append(byFile[edit.File], edit)
			}
		}
	}
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		change, err := edited(file, byFile[file])
		if err != nil {
			return nil, 0, err
		}
		changes = append(changes, change)
	}
	return changes, taken, nil
}

func (e Edit) overlaps(other Edit) bool {
	return e != other && e.Start < other.End && other.Start < e.End
}

func edited(file string, edits []Edit) (Change, error) {
	old, err := os.ReadFile(file)
	if err != nil {
		return Change{}, err
	}
	if len(old) != edits[0].FileSize {
		return Change{}, fmt.Errorf("%s changed while it was being checked", file)
	}
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	var text []byte
	done := 0
	for _, edit := range edits {
		if edit.Start < done {
			return Change{}, fmt.Errorf("%s: a fix overlaps itself", file)
		}
		text = append(append(text, old[done:edit.Start]...), edit.Text...)
		done = edit.End
	}
	text, err = format.Source(append(text, old[done:]...))
	if err != nil {
		return Change{}, fmt.Errorf("%s would not parse after its fixes: %w", file, err)
	}
	if bytes.Count(old, []byte("\r\n")) == bytes.Count(old, []byte("\n")) { // gofmt dropped the file's CRLFs
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return Change{file, old, text}, nil
}

// Apply writes the new content of every file or, on an error, of none.
func Apply(changes []Change) error {
	for i, change := range changes {
		if err := write(change.File, change.New); err != nil {
			return errors.Join(err, Undo(changes[:i]))
		}
	}
	return nil
}

// Undo writes the old contents back, last change first.
func Undo(changes []Change) (err error) {
	for _, change := range slices.Backward(changes) {
		err = errors.Join(err, write(change.File, change.Old))
	}
	return err
}

func write(file string, content []byte) error {
	target, err := filepath.EvalSymlinks(file)
	if err != nil {
		return err
	}
	return atomic.WriteFile(target, bytes.NewReader(content))
}
