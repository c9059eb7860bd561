package rules_test

import "testing"

func TestValuesThatTheHostDrops(t *testing.T) {
	expectFindings(t, "ill-typed-key unknown-value incomplete-key", map[string]filesCase{
		"sound": {manifest: `"kind": ["memory"], "activation": {"onStartup": true}, "commandAliases": ["a", {"name": "b"}]`},
		"a flag in quotes": {
			manifest: `"activation": {"onStartup": "true"}`,
			want:     []string{"error ill-typed-key openclaw.plugin.json:2:29 openclaw.plugin.json activation.onStartup is a string"},
		},
		"objects for names": {
			manifest: `"contracts": {"tools": ["a", {"name": "b"}]}`,
			want:     []string{"contracts.tools[1] is an object, so OpenClaw ignores it Make it a string."},
		},
		"only for display": {manifest: `"version": 1`, want: []string{"warning ill-typed-key"}},
		"a misspelt word":  {manifest: `"activation": {"onCapabilities": ["tools"]}`, want: []string{`Did you mean "tool"?`}},
		"a missing key": {
			manifest: `"cliCommands": [{"name": "a", "description": "b"}]`,
			want:     []string{"cliCommands[0].hasSubcommands is missing"},
		},
		"in package.json":      {settings: `"runtimeExtensions": "./index.js"`, want: []string{"error ill-typed-key package.json:2:22"}},
		"refused, not dropped": {manifest: `"categories": "web"`},
	})
}
