package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/poolvet/poolvet/internal/rule"
	"github.com/poolvet/poolvet/internal/spell"
	"github.com/poolvet/poolvet/internal/yamlfile"
)

// RuleNamed finds a rule by a name that a user typed.
func RuleNamed(rules []*rule.Rule, name string) (*rule.Rule, error) {
	names := make([]string, len(rules))
	for i, r := range rules {
		names[i] = r.Name
	}
	name, err := spell.Choose("rule", name, names)
	if err != nil {
		return nil, err
	}
	return rules[slices.Index(names, name)], nil
}

type ruleList []*rule.Rule

func (rules ruleList) named(names List) ([]*rule.Rule, error) {
	groups, err := each(names, func(name string) ([]*rule.Rule, error) {
		if isAll(name) {
			return rules, nil
		}
		r, err := RuleNamed(rules, name)
		return []*rule.Rule{r}, err
	})
	return slices.Concat(groups...), err
}

func isAll(name string) bool { return strings.EqualFold(name, "all") }

func (l *List) hasAll() bool { return slices.ContainsFunc(*l, isAll) }

// switchRules turns rules on and off. A rule that is named beats "all".
func (p *Policy) switchRules(rules ruleList, enable, disable List) error {
	on, onErr := rules.named(enable)
	off, offErr := rules.named(disable)
	if err := cmp.Or(yamlfile.At(onErr, "enable"), yamlfile.At(offErr, "disable")); err != nil {
		return err
	}
	allOn, allOff := enable.hasAll(), disable.hasAll()
	for _, r := range rules {
		isOn, isOff := slices.Contains(on, r), slices.Contains(off, r)
		switch {
		case isOn && isOff && allOn == allOff:
			return yamlfile.At(fmt.Errorf("%s is both enabled and disabled", r.Name), "disable")
		case isOn && isOff:
			p.enabled[r] = allOff
		case isOn || isOff:
			p.enabled[r] = isOn
		}
	}
	return nil
}
