// Package baseline keeps the findings that a project has accepted for now.
package baseline

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"
	"go.yaml.in/yaml/v3"

	"github.com/poolvet/poolvet/internal/yamlfile"
)

const (
	formatVersion = 1
	// maxSize is the size in bytes of the largest baseline that is read or written.
	maxSize = 16 << 20
	header  = "# Findings that poolvet accepts for now. Drop the fixed ones with poolvet -prune-baseline.\n"
)

// An Entry accepts one finding. It holds no line number, and no path of one machine.
type Entry struct {
	Module   string `yaml:"-"`
	Package  string `yaml:"package"`
	File     string `yaml:"file"` // base name
	Function string `yaml:"function"`
	Rule     string `yaml:"rule"`
	// Code is a hash of the reported code. It tells which of a function's
	// findings is the new one, and need not match.
	Code string `yaml:"code"`
}

func (e Entry) compare(other Entry) int {
	return slices.Compare(
		[]string{e.Module, e.Package, e.File, e.Function, e.Rule, e.Code},
		[]string{other.Module, other.Package, other.File, other.Function, other.Rule, other.Code})
}

// A Baseline holds entries by import path.
type Baseline map[string][]Entry

// Entries returns all entries.
func (b Baseline) Entries() []Entry { return slices.Concat(slices.Collect(maps.Values(b))...) }

type document struct {
	Version int                `yaml:"version"`
	Modules map[string][]Entry `yaml:"modules"`
}

// Read reads the named baseline.
func Read(name string) (Baseline, error) {
	var stored document
	doc, err := yamlfile.Read(name, maxSize, &stored)
	if errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%w; create the baseline with -write-baseline", err)
	} else if err != nil {
		return nil, err
	}
	if isEmpty := stored.Version == 0 && stored.Modules == nil; !isEmpty && stored.Version != formatVersion {
		err := fmt.Errorf("this poolvet reads baselines of version %d, not %d", formatVersion, stored.Version)
		if stored.Version == 0 {
			err = fmt.Errorf("missing; a baseline starts with \"version: %d\"", formatVersion)
		}
		return nil, doc.Place(yamlfile.At(err, "version"))
	}
	baseline := Baseline{}
	for module, entries := range stored.Modules {
		for i, entry := range entries {
			if entry.Package == "" || entry.File == "" || entry.Rule == "" {
				err := errors.New("an entry needs a package, a file and a rule")
				return nil, doc.Place(yamlfile.At(err, "modules", module, strconv.Itoa(i)))
			}
			entry.Module, entry.Rule = module, strings.ToLower(entry.Rule)
			baseline[entry.Package] = append(baseline[entry.Package], entry)
		}
	}
	return baseline, nil
}

// Write replaces the named baseline in one step. It has one entry a line, sorted.
func Write(name string, entries []Entry) error {
	byModule := map[string][]flowEntry{}
	for _, entry := range slices.SortedFunc(slices.Values(entries), Entry.compare) {
		byModule[entry.Module] = append(byModule[entry.Module], flowEntry(entry))
	}
	text := bytes.NewBufferString(header + "version: " + strconv.Itoa(formatVersion) + "\n")
	encoder := yaml.NewEncoder(text)
	encoder.SetIndent(2)
	if err := cmp.Or(encoder.Encode(map[string]map[string][]flowEntry{"modules": byModule}), encoder.Close()); err != nil {
		return err
	}
	if text.Len() > maxSize {
		return fmt.Errorf("%s would be larger than the limit of %d MiB; disable a rule or exclude some paths", name, maxSize>>20)
	}
	target, err := filepath.EvalSymlinks(name)
	if err == nil {
		return atomic.WriteFile(target, text) // keeps the file's mode
	}
	if err := atomic.WriteFile(name, text); err != nil {
		return err
	}
	return os.Chmod(name, 0o644)
}

// A flowEntry is written on one line.
type flowEntry Entry

func (e flowEntry) MarshalYAML() (any, error) {
	node := new(yaml.Node)
	err := node.Encode(Entry(e))
	node.Style = yaml.FlowStyle
	return node, err
}
