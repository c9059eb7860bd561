package rules

import (
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Hooks that an operator must allow",
	Codes: []Code{{
		Name: "hook-blocked", Severity: diag.Warning, OneCause: true, Refine: suggestGrant,
		Cause:       "The plugin handles a hook that sees the conversation.",
		Consequence: "OpenClaw drops the handler until the operator allows it.",
		Remedy:      "Put the config from the finding in the plugin's README.",
	}},
})

func suggestGrant(_ *Pass, f *diag.Diagnostic) bool {
	f.Fix = "The handler runs only for users who add this to openclaw.json:\n" +
		`{"plugins": {"entries": {` + jsonedit.NewString(f.PluginID).String() + `: {"hooks": {"allowConversationAccess": true}}}}}`
	return true
}
