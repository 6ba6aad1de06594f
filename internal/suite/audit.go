package suite

import (
	"fmt"
	"strings"

	"github.com/poolvet/poolvet/internal/directive"
	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/settings"
)

// auditDirectives adds the findings of the directive rule that depend on the other rules.
func (c *checker) auditDirectives() {
	auditor := c.ruleNamed("directive")
	if auditor == nil || !c.policy.Enabled(auditor) {
		return
	}
	for _, d := range c.model().Directives.All {
		if d.Fault != nil || d.Verb == directive.Bounded {
			continue
		}
		if message := c.complaint(d, auditor); message != "" {
			c.add(auditor, rule.Finding{Node: d.Comment, Message: message})
		}
	}
}

func (c *checker) complaint(d *directive.Directive, auditor *rule.Rule) string {
	canJudge := true
	for _, name := range d.Rules {
		r, err := settings.RuleNamed(c.Settings.Rules, name)
		if err != nil {
			return fmt.Sprintf("%s names an %v", d.Verb, err)
		}
		canJudge = canJudge && c.policy.Enabled(r) && r != auditor
	}
	if c.used[d] || !canJudge {
		return ""
	}
	return fmt.Sprintf("%s suppresses nothing, as there is no %s finding here; remove it", d.Verb, strings.Join(d.Rules, " or "))
}
