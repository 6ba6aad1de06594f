package cli

import (
	"flag"
	"io"
	"strings"

	"github.com/poolvet/poolvet/internal/output"
	"github.com/poolvet/poolvet/internal/settings"
)

// explain lists the rules, or shows those that are named.
func (c *command) explain(args []string) (int, error) {
	names, err := c.parse(flag.NewFlagSet("explain", flag.ContinueOnError), args)
	if err != nil {
		return exitFailed, err
	}
	var texts []string
	for _, name := range names {
		r, err := settings.RuleNamed(c.rules, name)
		if err != nil {
			return exitFailed, err
		}
		texts = append(texts, output.RuleText(r))
	}
	if len(names) == 0 {
		texts = []string{output.RuleList(c.rules)}
	}
	_, err = io.WriteString(c.stdout, strings.Join(texts, "\n"))
	return exitClean, err
}
