package scaffold

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
)

// A Type is a kind of plugin that has a template.
type Type struct {
	Name string
	// Purpose says what such plugins are for, and Example what the new one does.
	Purpose, Example string
}

// Types returns the kinds of plugin, the default first.
func Types() []Type {
	return []Type{
		{"tool", "Functions that the agent can call", "a tool that converts lengths and weights between units"},
		{"provider", "Models for the agent to run on", "models from an OpenAI-compatible service"},
		{"hook", "Rules on what the agent does and sends", "hooks that block chosen tools and mask access tokens in replies"},
		{"service", "Background work and HTTP routes in the gateway", "a service that samples the gateway's memory and serves the figures"},
		{"channel", "A way for people and the agent to talk", "a channel that receives over HTTP and replies to a file, with a set-up entry and a command"},
		{"memory", "What the agent keeps between sessions", "a notebook for each agent, with tools to remember and recall"},
		{"feature", "A page in the Control UI, with typed operations", "a colour contrast checker, both as a page and as a tool"},
	}
}

func checkType(name string) error {
	var names []string
	for _, t := range Types() {
		names = append(names, t.Name)
	}
	if slices.Contains(names, name) {
		return nil
	}
	return diag.Errorf("unknown-plugin-type", "Unsupported plugin scaffold type %q. Supported types: %s.", name, strings.Join(names, ", "))
}
