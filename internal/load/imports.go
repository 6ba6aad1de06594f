package load

import (
	"bytes"
	"errors"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"
)

// neededImports returns the imports that type-checking u takes, and keeps the outlines of a dependency.
func (l *loader) neededImports(u *unit) ([]string, error) {
	if u.analysed || l.verbatim || u.PkgPath == "unsafe" {
		return slices.Sorted(maps.Keys(u.Imports)), nil
	}
	needed := map[string]bool{}
	buffer := readBuffers.Get().(*bytes.Buffer)
	defer readBuffers.Put(buffer)
	for _, name := range l.sourceFiles(u) {
		if err := readInto(buffer, name); err != nil {
			return nil, err
		}
		qualifiers := map[string]bool{".": true}
		src := bytes.Clone(outline(buffer.Bytes(), func(name []byte) {
			if !qualifiers[string(name)] {
				qualifiers[string(name)] = true
			}
		}))
		u.outlines = append(u.outlines, src)
		// A file that does not parse is reported when it is checked.
		header, _ := parser.ParseFile(token.NewFileSet(), name, src, parser.ImportsOnly|parser.SkipObjectResolution)
		for _, spec := range header.Imports {
			path, _ := strconv.Unquote(spec.Path.Value)
			if imported := u.Imports[path]; imported != nil {
				needed[path] = needed[path] || spec.Name == nil && qualifiers[imported.Name] || spec.Name != nil && qualifiers[spec.Name.Name]
			}
		}
	}
	maps.DeleteFunc(needed, func(_ string, isNeeded bool) bool { return !isNeeded })
	return slices.Sorted(maps.Keys(needed)), nil
}

// Most of a dependency's text is dropped at once, so it is not worth memory of its own.
var readBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func readInto(buffer *bytes.Buffer, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	buffer.Reset()
	_, err = buffer.ReadFrom(file)
	return errors.Join(err, file.Close())
}
