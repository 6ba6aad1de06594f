// Package cli is the poolvet command.
package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/vet"
)

// The exit statuses.
const (
	exitClean    = 0
	exitFindings = 1
	exitFailed   = 2
)

const usage = `poolvet checks that load cannot make a Go program start goroutines, or queue work, without limit.

Usage:
  poolvet [flags] [packages]    check; the default is ./...
  poolvet inventory [packages]  list every start, pool and queue, with its bound
  poolvet explain [rule]        list the rules, or show one
  go vet -vettool=$(which poolvet) ./...

Exit status: 0 clean, 1 findings at or above -fail-on, 2 could not check.

Flags:
`

// A command is one run of poolvet.
type command struct {
	rules          []*rule.Rule
	dir            string
	stdout, stderr *os.File
}

// subcommands are chosen by the first argument. Anything else is a check.
var subcommands = map[string]func(*command, []string) (status int, err error){
	"explain":   (*command).explain,
	"inventory": (*command).inventory,
	"help":      func(c *command, _ []string) (int, error) { return c.check([]string{"-help"}) },
}

// Main runs the command line of this process, and returns its exit status.
func Main(rules []*rule.Rule) int {
	tuneCollector()
	c := &command{rules: rules, stdout: os.Stdout, stderr: os.Stderr}
	status, err := c.run(os.Args[1:])
	switch {
	case errors.Is(err, flag.ErrHelp):
		return exitClean
	case err != nil:
		// Paths in errors are made relative, as those of findings are.
		message := err.Error()
		if c.dir != filepath.Dir(c.dir) {
			message = strings.ReplaceAll("\n"+message, "\n"+c.dir+string(filepath.Separator), "\n")[1:]
		}
		for line := range strings.SplitSeq(message, "\n") {
			_, _ = fmt.Fprintln(c.stderr, output.Printable(line))
		}
		return exitFailed
	}
	return status
}

func (c *command) run(args []string) (status int, err error) {
	if vet.IsCall(args) {
		vet.Main(c.rules)
	}
	if c.dir, err = os.Getwd(); err != nil {
		return exitFailed, err
	}
	if len(args) > 0 && subcommands[args[0]] != nil {
		return subcommands[args[0]](c, args[1:])
	}
	return c.check(args)
}

// say writes a line of the summary.
func (c *command) say(format string, args ...any) {
	_, _ = fmt.Fprintln(c.stderr, "poolvet:", output.Printable(fmt.Sprintf(format, args...)))
}

// parse reads flags, which may also follow the packages, and returns the other arguments.
func (c *command) parse(flags *flag.FlagSet, args []string) (rest []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			_, _ = io.WriteString(c.stdout, usage)
			flags.SetOutput(c.stdout)
			flags.PrintDefaults()
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w; see poolvet -help", err)
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}
