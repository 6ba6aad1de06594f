package project

import (
	"iter"
	"os"
	"path/filepath"
)

// Upward yields dir and each directory above it.
func Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != filepath.Dir(at); {
			at = filepath.Dir(at)
		}
	}
}

// Exists reports whether there is a file or directory of that name.
func Exists(name string) bool {
	_, err := os.Lstat(name)
	return err == nil
}

// Within returns the slash-separated path of name below dir, if it is below it.
func Within(dir, name string) (relative string, ok bool) {
	relative, err := filepath.Rel(dir, name)
	return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
}

// Resolve returns name as an absolute path, taking a relative one from base.
func Resolve(base, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(base, name)
}
