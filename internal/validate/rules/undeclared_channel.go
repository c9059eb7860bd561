package rules

import (
	"openclaw/internal/declare"
	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "Channels",
	Codes: []Code{{
		Name: "undeclared-channel", Severity: diag.Error,
		Cause:       "The plugin registers a channel whose id is not under `channels` in the manifest.",
		Consequence: "OpenClaw does not know the id until the plugin runs, so `channels.<id>` in a config is not accepted and does not start the plugin.",
		Remedy:      "List the id. `--fix` and `plugins build` do so.",
	}},
	Run: eachComparison(func(c comparison) {
		for _, d := range c.plugin.lacking(declare.Channel) {
			c.reportMissing(d, diag.Errorf("undeclared-channel", "the channel %q is registered but is not in channels, so OpenClaw takes channels.%s in a config for an unknown channel", d.Name, d.Name))
		}
	}),
})

func offerChannelConfigs(c comparison, f *diag.Diagnostic) {
	c.declare(f, c.plugin.lacking(declare.ChannelConfig)...)
}
