package cli

import (
	"errors"
	"flag"
	"os"
	"slices"

	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/project"
	"github.com/poolvet/poolvet/internal/suite"
)

// checkFlags are the flags of a check, beyond those of any job.
type checkFlags struct {
	format                    string
	writeBaseline             string
	prune, fix, diff, version bool
}

func (c *command) check(args []string) (int, error) {
	flags := flag.NewFlagSet("poolvet", flag.ContinueOnError)
	j := c.newJob(flags)
	var asked checkFlags
	flags.StringVar(&asked.format, "format", "text", "output `format`: text, json, sarif, github or gitlab")
	c.fileFlag(flags, &j.settings.Flags.Baseline, "baseline", "report only the findings that are not in `file`")
	c.fileFlag(flags, &asked.writeBaseline, "write-baseline", "accept the current findings, and write them to `file`")
	flags.BoolVar(&asked.prune, "prune-baseline", false, "remove the baseline's entries that no longer match")
	flags.BoolVar(&asked.fix, "fix", false, "apply the suggested fixes, and report what is left")
	flags.BoolVar(&asked.diff, "diff", false, "print the suggested fixes as a diff, and change no file")
	flags.BoolVar(&asked.version, "version", false, "print the version")
	if err := j.parse(flags, args); err != nil {
		return exitFailed, err
	}
	if asked.version {
		return exitClean, c.printVersion()
	}
	format, err := output.FormatNamed(asked.format)
	if err = errors.Join(err, asked.conflict(j.settings.Flags.Baseline)); err != nil {
		return exitFailed, err
	}
	if asked.writeBaseline != "" {
		j.settings.Flags.Baseline, j.settings.Flags.NewBaseline = asked.writeBaseline, true
	}

	results, err := j.analyse()
	if err == nil {
		results, err = j.act(asked, results)
	}
	if err != nil {
		return exitFailed, err
	}
	reported := findings(results, suite.Reported)
	if !asked.diff {
		if err := format.Write(c.stdout, j.report(reported)); err != nil {
			return exitFailed, err
		}
	}
	j.summarize(results, reported, asked.prune || asked.writeBaseline != "")
	j.sayOfFixes(asked, results)
	if slices.ContainsFunc(reported, func(f suite.Finding) bool { return f.Fails }) {
		return exitFindings, nil
	}
	return exitClean, nil
}

func (asked checkFlags) conflict(baseline string) error {
	switch writes := asked.writeBaseline != ""; {
	case writes && (asked.prune || asked.fix || asked.diff):
		return errors.New("-write-baseline cannot be combined with -prune-baseline, -fix or -diff")
	case writes && baseline != "" && baseline != asked.writeBaseline:
		return errors.New("-baseline and -write-baseline name different files")
	case asked.prune && (asked.fix || asked.diff):
		return errors.New("-prune-baseline cannot be combined with -fix or -diff")
	case asked.diff && asked.format != "text":
		return errors.New("-diff prints a diff, so it cannot be combined with -format")
	}
	return nil
}

// act does what the flags ask beyond a report, and returns the results that then hold.
func (j *job) act(asked checkFlags, results []*suite.Result) ([]*suite.Result, error) {
	switch {
	case asked.writeBaseline != "":
		return results, j.writeBaseline(asked.writeBaseline, results)
	case asked.prune:
		return results, j.pruneBaselines(results)
	case asked.diff:
		return results, j.printDiff(results)
	case asked.fix:
		return j.applyFixes(results)
	}
	return results, nil
}

func (c *command) report(reported []suite.Finding) *output.Report {
	terminal := isTerminal(c.stdout)
	return &output.Report{
		Findings: reported, Rules: c.rules, Version: version(),
		Dir: c.dir, Repository: project.RepositoryRoot(c.dir),
		Terminal: terminal, Color: terminal && os.Getenv("NO_COLOR") == "" && understandsEscapes(),
	}
}
