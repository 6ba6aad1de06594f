// Package directive reads //poolvet: and //nolint comments.
package directive

import (
	"errors"
	"fmt"
	"go/ast"
	"slices"
	"strings"
	"unicode"

	"github.com/poolvet/poolvet/internal/spell"
)

// A Verb says what a directive does.
type Verb string

// The verbs.
const (
	Ignore     Verb = "ignore"
	FileIgnore Verb = "file-ignore"
	Bounded    Verb = "bounded"
)

var verbs = []Verb{Ignore, FileIgnore, Bounded}

// A Directive is one //poolvet: comment.
type Directive struct {
	Comment *ast.Comment
	Verb    Verb
	Rules   []string // in lower case
	Reason  string
	// Fault says why the directive is malformed, and so has no effect.
	Fault error

	reach reach
}

// parse reads one comment, and returns nil if it is no directive.
func parse(comment *ast.Comment) *Directive {
	const prefix = "poolvet:"
	body := comment.Text[len("//"):]
	if strings.HasPrefix(comment.Text, "/*") {
		body = strings.TrimSuffix(body, "*/")
	}
	text := strings.TrimSpace(body)
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return nil
	}
	word, rest := cutWord(text[len(prefix):])
	verb, err := spell.Choose("directive", strings.TrimSuffix(word, ":"), verbs)
	if err != nil && !strings.HasPrefix(body, text) && strings.HasPrefix(text[len(prefix):], " ") {
		return nil // "// poolvet: some remark" is prose
	}
	d := &Directive{Comment: comment, Verb: verb, Fault: err}
	if err != nil {
		return d
	}
	if verb != Bounded {
		d.Rules, rest = cutRules(rest)
	}
	d.Reason = strings.TrimLeft(rest, "-–—:/ \t")
	switch {
	case verb != Bounded && len(d.Rules) == 0:
		d.Fault = fmt.Errorf("%s names no rule; write //poolvet:%[1]s RULE reason", verb)
	case !strings.ContainsFunc(d.Reason, isWordRune):
		d.Fault = errors.New(string(verb) + " gives no reason, so it has no effect; say why at the end of the comment")
	}
	return d
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func cutWord(text string) (word, rest string) {
	return cutAt(strings.TrimSpace(text), unicode.IsSpace)
}

func cutAt(text string, isEnd func(rune) bool) (before, rest string) {
	if end := strings.IndexFunc(text, isEnd); end >= 0 {
		return text[:end], strings.TrimSpace(text[end:])
	}
	return text, ""
}

// cutRules takes a comma-separated list of names from the start of text.
func cutRules(text string) (rules []string, rest string) {
	for more := true; more; text, more = strings.CutPrefix(rest, ",") {
		var name string
		name, rest = cutAt(strings.TrimSpace(text), func(r rune) bool { return !isWordRune(r) })
		if name != "" {
			rules = append(rules, strings.ToLower(name))
		}
	}
	return rules, rest
}

// isNolint reports whether golangci-lint would read the comment as silencing poolvet.
func isNolint(comment string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(comment, "/ "), "nolint")
	if !ok {
		return false
	}
	list, hasList := strings.CutPrefix(rest, ":")
	if !hasList {
		return rest == "" || rest[0] == ' '
	}
	list, _, _ = strings.Cut(list, "//")
	return strings.HasPrefix(list, "all") || slices.ContainsFunc(strings.Split(list, ","), func(linter string) bool {
		linter = strings.ToLower(strings.TrimSpace(linter))
		return linter == "poolvet" || linter == "all"
	})
}
