package output

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/poolvet/poolvet/internal/rule"
)

// RuleList is a table of the rules, for a terminal.
func RuleList(rules []*rule.Rule) string {
	var out strings.Builder
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	for _, r := range rules {
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\n", r.Name, level(r), r.Summary)
	}
	_ = table.Flush() // a Builder does not fail
	return out.String()
}

// RuleIndex is a table of the rules in Markdown, with a link to each one's page.
func RuleIndex(rules []*rule.Rule) string {
	var out strings.Builder
	out.WriteString("# Rules\n\n\"Manual\" numbers the concurrency rules of the Alibaba Java manual.\n\n")
	out.WriteString("| Rule | Level | Manual | Reports |\n|---|---|---|---|\n")
	for _, r := range rules {
		fmt.Fprintf(&out, "| [`%s`](%[1]s.md) | %s | %s | %s |\n", r.Name, level(r), manual(r), r.Summary)
	}
	return out.String()
}

// RuleText is a rule's whole text, for a terminal.
func RuleText(r *rule.Rule) string {
	indent := func(code string) string {
		return strings.ReplaceAll(strings.ReplaceAll("\t"+strings.TrimSpace(code), "\n", "\n\t"), "\n\t\n", "\n\n")
	}
	return fmt.Sprintf("%s: %s\n\n%s\n\n%s\n\nBad:\n\n%s\n\nGood:\n\n%s\n",
		r.Name, r.Summary, standing(r), strings.TrimSpace(r.Why), indent(r.Bad), indent(r.Good))
}

// RulePage is a rule's whole text in Markdown.
func RulePage(r *rule.Rule) string {
	fence := func(code string) string { return "```go\n" + strings.TrimSpace(code) + "\n```" }
	return fmt.Sprintf("# %s\n\n%s\n\n%s\n\n%s\n\n## Bad\n\n%s\n\n## Good\n\n%s\n",
		r.Name, r.Summary, standing(r), strings.TrimSpace(r.Why), fence(r.Bad), fence(r.Good))
}

func level(r *rule.Rule) string {
	if r.Off {
		return "off"
	}
	return string(r.Severity)
}

func manual(r *rule.Rule) string {
	var numbers []string
	for _, number := range r.Manual {
		numbers = append(numbers, strconv.Itoa(number))
	}
	return strings.Join(numbers, ", ")
}

func standing(r *rule.Rule) string {
	text := "Level: " + string(r.Severity) + "."
	if r.Off {
		text += " Off unless enabled."
	}
	if len(r.Manual) > 0 {
		text += " Concurrency rules of the Alibaba manual: " + manual(r) + "."
	}
	return text
}
