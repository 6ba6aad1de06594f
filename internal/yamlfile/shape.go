package yamlfile

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/poolvet/poolvet/internal/spell"
)

// checkShape finds the first key in node that t has no field for, or the first
// value of the wrong kind. The library's own check would name Go types, and no
// valid key.
func checkShape(node *yaml.Node, t reflect.Type) (line int, err error) {
	hasShortForm := reflect.PointerTo(t).Implements(reflect.TypeFor[yaml.Unmarshaler]())
	if node.Kind == yaml.AliasNode {
		return 0, nil // checked where it is defined
	}
	if node.Tag == "!!null" || node.Kind == yaml.ScalarNode && hasShortForm {
		return 0, nil
	}
	switch t.Kind() {
	case reflect.Slice:
		if node.Kind != yaml.SequenceNode {
			return node.Line, mismatch(node, "a list")
		}
		for _, item := range node.Content {
			if line, err := checkShape(item, t.Elem()); err != nil {
				return line, err
			}
		}
	case reflect.Struct, reflect.Map:
		if node.Kind != yaml.MappingNode {
			return node.Line, mismatch(node, `"key: value" pairs`)
		}
		return checkPairs(node, t)
	case reflect.Bool:
		return checkScalar[bool](node, "true or false")
	case reflect.Int, reflect.Int64:
		if node.Tag == "!!float" { // the library would cut 100.000 to 100
			return node.Line, mismatch(node, "a whole number")
		}
		return checkScalar[int64](node, "a whole number")
	default:
		if node.Kind != yaml.ScalarNode {
			return node.Line, mismatch(node, "a single value")
		}
	}
	return 0, nil
}

func checkPairs(node *yaml.Node, t reflect.Type) (line int, err error) {
	// The library compares each key of a mapping with every other.
	const maxKeys = 2000
	if len(node.Content) > 2*maxKeys {
		return node.Line, fmt.Errorf("more than the limit of %d keys", maxKeys)
	}
	fields := map[string]reflect.Type{}
	if t.Kind() == reflect.Struct {
		for field := range t.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
			fields[key] = field.Type
		}
		delete(fields, "-")
	}
	for pair := range slices.Chunk(node.Content, 2) {
		key, value := pair[0], pair[1]
		valueType := fields[key.Value]
		switch {
		case key.Tag == "!!merge":
			valueType = t
		case t.Kind() == reflect.Map:
			valueType = t.Elem()
		case valueType == nil:
			return key.Line, spell.Unknown("key", key.Value, slices.Sorted(maps.Keys(fields)))
		}
		if line, err := checkShape(value, valueType); err != nil {
			return line, fmt.Errorf("%s: %w", key.Value, err)
		}
	}
	return 0, nil
}

func checkScalar[T bool | int64](node *yaml.Node, want string) (line int, err error) {
	if node.Decode(new(T)) != nil {
		return node.Line, mismatch(node, want)
	}
	return 0, nil
}

func mismatch(node *yaml.Node, want string) error {
	found := fmt.Sprintf("%+.60q", node.Value)
	switch {
	case node.Kind == yaml.SequenceNode:
		found = "a list"
	case node.Kind == yaml.MappingNode:
		found = `"key: value" pairs`
	case node.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		found += " in quotes"
	}
	return fmt.Errorf("expected %s, found %s", want, found)
}
