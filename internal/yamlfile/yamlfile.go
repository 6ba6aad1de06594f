// Package yamlfile decodes the YAML files that users keep, with errors that
// name the file and the line.
package yamlfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A Document is a decoded file, kept to place later errors.
type Document struct {
	name string // "" for settings that are not a file of their own
	root *yaml.Node
}

// A valueError is a fault in the value that path, a list of keys and indexes, leads to.
type valueError struct {
	path []string
	err  error
}

func (e *valueError) Error() string { return e.path[0] + ": " + e.err.Error() }

func (e *valueError) Unwrap() error { return e.err }

// At marks err, which may be nil, as a fault in the value under path.
func At(err error, path ...string) error {
	if err == nil {
		return nil
	}
	if inner, ok := errors.AsType[*valueError](err); ok {
		return &valueError{append(path, inner.path...), inner.err}
	}
	return &valueError{path, err}
}

// Read decodes the named file, of at most limit bytes, into a struct.
func Read[T any](name string, limit int64, into *T) (*Document, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, limit>>20)
	}
	return Decode(name, data, into)
}

// Decode decodes data into a struct, and refuses keys that it has no field for.
func Decode[T any](name string, data []byte, into *T) (*Document, error) {
	doc := &Document{name: name}
	for decoder := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var node yaml.Node
		if err := decoder.Decode(&node); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, doc.libraryError(err, data)
		}
		if node.Content[0].Tag == "!!null" {
			continue
		}
		if doc.root != nil {
			return nil, doc.errorAt(node.Line, errors.New("a second YAML document starts here; join the two"))
		}
		doc.root = node.Content[0]
	}
	if doc.root == nil {
		return doc, nil
	}
	if line, err := checkShape(doc.root, reflect.TypeFor[T]()); err != nil {
		return nil, doc.errorAt(line, err)
	}
	if err := doc.root.Decode(into); err != nil {
		return nil, doc.libraryError(err, data)
	}
	return doc, nil
}

// Place adds the file's name to err, which may be nil, and the line too if At marked it.
func (d *Document) Place(err error) error {
	if err == nil {
		return nil
	}
	line := 0
	if fault, ok := errors.AsType[*valueError](err); ok && d.root != nil {
		node := d.root
		for _, step := range fault.path {
			node = child(node, step)
		}
		line = node.Line
	}
	return d.errorAt(line, err)
}

// child returns the value under a key or an index, or node itself if it has none.
func child(node *yaml.Node, step string) *yaml.Node {
	for i, item := range node.Content {
		switch {
		case node.Kind == yaml.SequenceNode && step == strconv.Itoa(i):
			return item
		case node.Kind == yaml.MappingNode && i%2 == 0 && item.Value == step:
			return node.Content[i+1]
		}
	}
	return node
}

func (d *Document) errorAt(line int, err error) error {
	switch {
	case d.name == "":
		return err
	case line == 0:
		return fmt.Errorf("%s: %w", d.name, err)
	}
	return fmt.Errorf("%s:%d: %w", d.name, line, err)
}

// libraryError rewords "yaml: line 3: ..." in the form that editors link.
func (d *Document) libraryError(err error, data []byte) error {
	text := strings.TrimPrefix(err.Error(), "yaml: ")
	if several, ok := errors.AsType[*yaml.TypeError](err); ok {
		text = several.Errors[0]
	}
	var line int
	if _, err := fmt.Sscanf(text, "line %d:", &line); err == nil {
		_, text, _ = strings.Cut(text, ": ")
	}
	switch {
	case bytes.Contains(data, []byte("\n<<<<<<< ")):
		text += "; the file has a merge conflict"
	case bytes.Contains(data, []byte(":\u00a0")):
		text += "; a colon is followed by a no-break space"
	case strings.Contains(text, "cannot start any token"):
		text += ", such as a tab or a backquote"
	case strings.Contains(text, "unknown anchor"), strings.Contains(text, "expected alphabetic"):
		text += "; a glob that starts with * needs quotes"
	}
	return d.errorAt(line, errors.New("invalid YAML: "+text))
}
