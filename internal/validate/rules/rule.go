// Package rules judges a plugin from facts that others gathered. A rule reads them and reports; it neither loads, reads the disk nor prints.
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
	// Once keeps one finding for each Detail: the first of the most severe.
	Once bool
	// Replaces lists codes that say the same less well. What discovery or loading raised with them on the same line is dropped, unless it is more severe.
	Replaces []string
	// Refine completes each finding with this code, whoever reported it, and may drop it by returning false.
	Refine func(*Pass, *diag.Diagnostic) bool
}

// A Rule is one subject on which a plugin can be wrong. It cannot see what other rules report, so their order does not matter.
type Rule struct {
	// Title heads the rule's codes in docs/codes.md.
	Title string
	// Codes are explained by one rule only, though any rule may report them.
	Codes []Code
	// Run is nil if discovery and loading already raise all that there is to say.
	Run func(*Pass)
}

var rules []Rule

// register is called once in each rule's file, as `var _ = register(Rule{...})`.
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
