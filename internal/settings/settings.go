// Package settings reads .poolvet.yml, and turns it and the flags into the
// policy of each module.
package settings

import (
	"flag"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxSize is the size in bytes of the largest settings file that is read.
const maxSize = 1 << 20

// Settings are the keys of .poolvet.yml. The zero value holds the defaults.
type Settings struct {
	Enable     List              `yaml:"enable"`
	Disable    List              `yaml:"disable"`
	Severity   map[string]string `yaml:"severity"`
	FailOn     string            `yaml:"fail-on"`
	Exclude    Exclusions        `yaml:"exclude"`
	Tests      bool              `yaml:"tests"`
	Strict     bool              `yaml:"strict"`
	Baseline   string            `yaml:"baseline"`
	Follow     List              `yaml:"follow"`
	MaxWorkers int64             `yaml:"max-workers"`
	MaxQueue   int64             `yaml:"max-queue"`
	Libraries  []Library         `yaml:"libraries"`
}

// A List is a list of names, which may also be written with commas.
type List []string

// UnmarshalYAML accepts "a, b" as well as a YAML list.
func (l *List) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return l.Set(node.Value)
	}
	return node.Decode((*[]string)(l))
}

// Set adds the comma-separated names in text, as a flag.Value.
func (l *List) Set(text string) error {
	*l = append(*l, strings.Fields(strings.ReplaceAll(text, ",", " "))...)
	return nil
}

func (l *List) String() string { return strings.Join(*l, ",") }

// Overrides are the flags that take precedence over any settings.
type Overrides struct {
	Enable, Disable List
	FailOn          string
	Tests           *bool
	Baseline        string // an absolute path
	NewBaseline     bool   // the baseline is about to be written, and need not exist
}

// Register declares the overrides that name no file, which every host can take.
func (o *Overrides) Register(flags *flag.FlagSet) {
	flags.Var(&o.Enable, "enable", "comma-separated `rules` to turn on, or all")
	flags.Var(&o.Disable, "disable", "comma-separated `rules` to turn off, or all")
	flags.StringVar(&o.FailOn, "fail-on", "", "lowest `level` that fails the run: warning (the default) or error")
	flags.BoolFunc("tests", "check test files too", func(text string) error {
		tests, err := strconv.ParseBool(text)
		o.Tests = &tests
		return err
	})
}

// forwardSlashes makes a path that was written on Windows mean the same everywhere.
func forwardSlashes(path string) string { return strings.ReplaceAll(strings.TrimSpace(path), `\`, "/") }
