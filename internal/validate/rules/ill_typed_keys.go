package rules

import (
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/manifest/keys"
)

var _ = register(Rule{
	Title: "Values that OpenClaw drops",
	Codes: []Code{{
		Name: "ill-typed-key", Severity: diag.Error, Varies: true,
		Cause: "A key of the manifest, or under `openclaw` in `package.json`, has a value of the wrong type.",
		Consequence: "OpenClaw drops the value and logs nothing. This is an error where the key decides what is loaded, started or registered, " +
			"and a warning elsewhere.",
		Remedy: "Write the type that the finding names. The [manifest's schema](manifest-schema.md) lets an editor show it.",
	}, {
		Name: "unknown-value", Severity: diag.Warning,
		Cause:       "A key that takes one of a few words, such as `kind` or `activation.onCapabilities`, has another.",
		Consequence: "OpenClaw drops the word and logs nothing.",
		Remedy:      "Use one of the words that the finding lists, or remove this one.",
	}, {
		Name: "incomplete-key", Severity: diag.Warning,
		Cause:       "An object in the manifest lacks a key that it must have.",
		Consequence: "OpenClaw drops the whole object and logs nothing.",
		Remedy:      "Add the key.",
	}},
	Run: func(p *Pass) {
		p.eachMismatch(func(document *jsonedit.Document, m keys.Mismatch) {
			if problem := droppedValue(document, m); problem != nil && !p.isRefused(document, m) {
				p.Report(problem.At(document.Position(m.Value)))
			}
		})
	},
})

func (p *Pass) eachMismatch(visit func(*jsonedit.Document, keys.Mismatch)) {
	if p.Manifest != nil {
		for _, m := range keys.Manifest().Compare(p.Manifest.JSON.Root) {
			visit(p.Manifest.JSON, m)
		}
	}
	if p.Package != nil {
		for _, m := range keys.Package().Compare(p.Package.JSON.Root) {
			visit(p.Package.JSON, m)
		}
	}
}

func droppedValue(document *jsonedit.Document, m keys.Mismatch) (problem *diag.Diagnostic) {
	subject := filepath.Base(document.File) + " " + m.Path
	switch m.Fault {
	case keys.WrongType:
		problem = diag.Warningf("ill-typed-key", "%s is %s, so OpenClaw ignores it", subject, m.Got).WithFix("Make it %s.", m.Want)
		if m.Value.Kind() != jsonedit.Null && decidesWhatRuns(m) {
			problem.Severity = diag.Error
		}
	case keys.WrongWord:
		problem = diag.Warningf("unknown-value", "%s is %s, which OpenClaw does not know and ignores", subject, m.Value).WithFix("Make it %s, or remove it.", m.Want)
		if m.Meant != "" {
			problem = problem.WithFix("Did you mean %q?", m.Meant)
		}
	case keys.MissingKey:
		problem = diag.Warningf("incomplete-key", "%s is missing, so OpenClaw ignores the object that should hold it", subject).WithFix("Add it, as %s.", m.Want)
	case keys.UnknownKey:
	}
	return problem
}

func decidesWhatRuns(m keys.Mismatch) bool {
	return slices.Contains([]string{"activation", "contracts", "channels", "providers", "cliBackends", "skills", "mcpServers"}, m.Section) ||
		slices.Contains([]string{"openclaw.runtimeExtensions", "openclaw.setupEntry", "openclaw.runtimeSetupEntry"}, m.Path)
}

// isRefused reports whether the host rejects a value rather than drop it, which other codes say.
func (p *Pass) isRefused(document *jsonedit.Document, m keys.Mismatch) bool {
	if p.Package != nil && document == p.Package.JSON {
		return m.Path == "openclaw" || m.Path == "openclaw.compat" || strings.HasPrefix(m.Path, "openclaw.runtimeExtensions[")
	}
	return slices.Contains(keys.Refusing(), m.Section)
}
