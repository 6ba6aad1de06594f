package cli

import (
	"errors"
	"flag"
	"go/build"
	"path/filepath"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/load"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/settings"
	"github.com/poolvet/poolvet/internal/suite"
)

// A job is the packages that a subcommand analyses, and their settings.
type job struct {
	*command
	settings settings.Source
	tags     string
	patterns []string

	takesInventory bool
}

// newJob declares the flags that every analysis takes.
func (c *command) newJob(flags *flag.FlagSet) *job {
	j := &job{command: c, settings: settings.Source{Rules: c.rules}}
	j.settings.Flags.Register(flags)
	c.fileFlag(flags, &j.settings.File, "config", "read the settings from `file`, not from .poolvet.yml")
	flags.StringVar(&j.tags, "tags", "", "comma-separated build `tags`")
	return j
}

func (c *command) fileFlag(flags *flag.FlagSet, path *string, name, help string) {
	flags.Func(name, help, func(value string) error {
		if value == "" {
			return errors.New("needs the name of a file")
		}
		*path = project.Resolve(c.dir, value)
		return nil
	})
}

func (j *job) parse(flags *flag.FlagSet, args []string) (err error) {
	if j.patterns, err = j.command.parse(flags, args); len(j.patterns) == 0 {
		j.patterns = []string{"./..."}
	}
	return err
}

// analyse runs the suite on the job's packages.
func (j *job) analyse() ([]*suite.Result, error) {
	config := suite.Host{Settings: &j.settings, TakesInventory: j.takesInventory}.LoadConfig()
	config.Dir, config.Patterns, config.Tags = j.dir, j.patterns, j.tags
	// Reading the settings first also reports a bad one before any wait.
	roots, _ := project.LocalModules(j.dir)
	for _, root := range roots {
		policy, err := j.settings.For(root)
		if err == nil {
			_, err = policy.Baseline()
		}
		if err != nil {
			return nil, err
		}
		config.Tests = config.Tests || policy.Options.Tests
	}
	if isTerminal(j.stderr) {
		meter := newProgress(j.stderr)
		defer meter.clear()
		config.Progress = meter.show
	}
	return load.Run[*suite.Result](config)
}

// trees returns the directories that a pattern such as ./... names with all below them.
func (j *job) trees() (dirs []string) {
	for _, pattern := range j.patterns {
		dir, ok := strings.CutSuffix(filepath.ToSlash(pattern), "/...")
		if ok && (build.IsLocalImport(dir) || filepath.IsAbs(dir)) {
			dirs = append(dirs, project.Resolve(j.dir, dir))
		}
	}
	return dirs
}

// covers reports whether path is in one of the job's trees.
func (j *job) covers(path string) bool {
	return slices.ContainsFunc(j.trees(), func(tree string) bool {
		_, within := project.Within(tree, path)
		return within
	})
}

// findings returns those of a status, sorted.
func findings(results []*suite.Result, status suite.Status) (selected []suite.Finding) {
	for _, result := range results {
		for _, f := range result.Findings {
			if f.Status == status {
				selected = append(selected, f)
			}
		}
	}
	slices.SortFunc(selected, suite.Compare)
	return selected
}
