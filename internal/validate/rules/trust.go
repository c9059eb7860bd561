package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Services kept for trusted installs",
	Codes: []Code{{
		Name: "needs-trust", Severity: diag.Error,
		Cause:       "While loading, the plugin uses a service that OpenClaw keeps for bundled and official plugins.",
		Consequence: "For any other install the call throws, or the registration is dropped.",
		Remedy:      "Keep state in files under `api.runtime.state.resolveStateDir()`. Validate an official plugin with `--bundled`.",
	}, {
		Name: "trusted-service", Severity: diag.Warning, OneCause: true,
		Cause:       "Code that runs later calls such a service.",
		Consequence: "For any other install that call throws.",
		Remedy:      "As for `needs-trust`.",
	}},
	Run: checkTrust,
})

const trustFix = "Only bundled and official plugins may use this service. Keep state in files under api.runtime.state.resolveStateDir(), " +
	"or validate with --bundled if the plugin is one of those."

var trustedCall = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:state\??\.(open(?:Keyed|SyncKeyed|Blob)Store|openChannelIngress(?:Queue|Drain))|hooks\??\.(dispatchHookAgentTurn))\s*[(<]`)
})

func checkTrust(p *Pass) {
	if p.Bundled {
		return
	}
	for _, file := range p.Imports.Files {
		// The plain search is far cheaper than the pattern on a large bundle.
		if !slices.ContainsFunc([]string{"KeyedStore", "openBlobStore", "openChannelIngress", "dispatchHookAgentTurn"}, func(part string) bool { return strings.Contains(file.Text, part) }) {
			continue
		}
		for _, match := range trustedCall().FindAllStringSubmatchIndex(file.Text, -1) {
			start, end := max(match[2], match[4]), max(match[3], match[5])
			at := diag.AtOffset(file.Path, file.Text, start)
			line := strings.TrimSpace(at.LineText)
			if !p.wasRaised("needs-trust", at) && !strings.HasPrefix(line, "//") && !strings.HasPrefix(line, "*") {
				p.Report(diag.Warningf("trusted-service", "%s throws unless the plugin is a trusted install", file.Text[start:end]).At(at).WithFix(trustFix))
			}
		}
	}
}
