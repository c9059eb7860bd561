package rules

import (
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/sdk/uses"
)

var _ = register(Rule{
	Title: "Uses of the API",
	Codes: []Code{{
		Name: "api-member-missing", Severity: diag.Error, Replaces: []string{"plugin-threw"},
		Cause: "The code uses a member of `api`, of `api.runtime` or of a channel's runtime that the target release lacks, with no feature test before it. " +
			"It is a warning if the use is all that a `try` block holds.",
		Consequence: "The code throws when it gets there, which may be long after loading.",
		Remedy:      "Move to the member that the finding names. `--fix` does so if it means the same.",
	}, {
		Name: "api-use-unchecked", Severity: diag.Warning, Unchecked: true,
		Cause:       "The code uses a member that the target release lacks, on a value that may be the API or an object of the plugin's own that has that member.",
		Consequence: "The code throws there if the value is the API.",
		Remedy:      "Test for the member where it is used, or move to its successor.",
	}, {
		Name: "uses-not-checked", Severity: diag.Info, Unchecked: true,
		Cause:       "The API is passed through too much code to follow to the end.",
		Consequence: "Some uses of members that the release lacks may not be reported.",
		Remedy:      "Validate the source instead of the bundle.",
	}},
	Run: func(p *Pass) {
		for _, found := range uses.Check(p.Uses, p.Release) {
			// Loading has its own codes for a method that it saw called.
			isMethod := !strings.Contains(found.Detail, ".")
			if !isMethod || !p.wasRaised("removed-method", found.Position) && !p.wasRaised("unknown-method", found.Position) {
				p.Report(found)
			}
		}
		if !p.UsesComplete {
			p.Report(diag.Infof("uses-not-checked", "the code is too large to follow every use of the API"))
		}
	},
})
