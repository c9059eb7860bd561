// Package rules judges a plugin from facts that others gathered. A rule reads them and reports; it neither loads nor prints.
package rules

import (
	"cmp"
	"slices"

	"openclaw/internal/diag"
)

// A Code is one kind of finding. Its explanation, in Markdown sentences, becomes docs/codes.md.
type Code struct {
	Name string
	// Severity is the usual one. It replaces the severity that discovery or loading gave the code.
	Severity                   diag.Severity
	Cause, Consequence, Remedy string
	// Varies keeps the severity that discovery or loading gave.
	Varies bool
	// OneCause marks a code whose findings in one package have one remedy, and so are shown together.
	OneCause bool
	// Unchecked marks a code that says what could not be checked, and nothing about the plugin.
	Unchecked bool
}

// A Rule is one subject on which a plugin can be wrong.
type Rule struct {
	// Title heads the rule's codes in docs/codes.md.
	Title string
	// Codes are explained by one rule only, though any rule may report them.
	Codes []Code
	// Run is nil if discovery and loading already raise all that there is to say.
	Run func(*Pass)
}

var rules []Rule

// register is called once in each rule's file, as `var _ = register(Rule{...})`. Rules run in the order of their files.
func register(rule Rule) Rule {
	rules = append(rules, rule)
	return rule
}

// Rules returns every rule, by title.
func Rules() []Rule {
	return slices.SortedFunc(slices.Values(rules), func(a, b Rule) int { return cmp.Compare(a.Title, b.Title) })
}

// Explain returns what is known of a code.
func Explain(name string) (Code, bool) {
	for _, rule := range rules {
		for _, code := range rule.Codes {
			if code.Name == name {
				return code, true
			}
		}
	}
	return Code{}, false
}

// Run applies every rule to one package and returns the findings, each once.
func Run(p *Pass) []*Finding {
	p.relay()
	for _, rule := range rules {
		if rule.Run != nil {
			rule.Run(p)
		}
	}
	p.silence()
	for _, f := range p.findings {
		if code, _ := Explain(f.Code); code.OneCause && f.Cause == "" {
			f.Cause = p.Root
		}
	}
	return p.findings
}
