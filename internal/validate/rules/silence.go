package rules

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Silencing",
	Codes: []Code{{
		Name: "invalid-ignore-list", Severity: diag.Warning,
		Cause:       "`openclaw.validate.ignore` in `package.json` is not a list of known codes, or names a code that was reported as an error.",
		Consequence: "That item silences nothing.",
		Remedy:      "List the codes of warnings, spelt as on this page.",
	}},
})

// silence drops the findings whose codes package.json lists under openclaw.validate.ignore. Errors stay, and so does what leaves the verdict in doubt.
func (p *Pass) silence() {
	list := p.Packaged("openclaw", "validate", "ignore")
	p.findings = slices.DeleteFunc(p.findings, func(f *diag.Diagnostic) bool {
		return f.Severity != diag.Error && !leavesDoubt(f) && slices.Contains(list.Strings(), f.Code)
	})
	complain := func(at *jsonedit.Value, format string, args ...any) {
		p.Report(diag.Warningf("invalid-ignore-list", format, args...).At(p.Package.JSON.Position(at)).
			WithFix(`List the codes of warnings, as in "validate": {"ignore": ["hook-blocked"]}.`))
	}
	if settings := p.Packaged("openclaw", "validate"); settings != nil && list.Kind() != jsonedit.Array {
		complain(settings, "openclaw.validate must hold a list named ignore")
	}
	for _, item := range list.Items() {
		if _, known := Explain(item.Text()); !known {
			complain(item, "there is no code %s", item)
		} else if slices.ContainsFunc(p.findings, func(f *diag.Diagnostic) bool { return f.Code == item.Text() && f.Severity == diag.Error }) {
			complain(item, "%s is an error, and an error cannot be silenced", item.Text())
		}
	}
}
