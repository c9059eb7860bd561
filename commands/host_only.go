package commands

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
)

// hostCommands are those of OpenClaw's own CLI, by parent. One that we offer is found before this list is read.
var hostCommands = map[string]string{
	"openclaw": `acp agent agents approvals attach audit automations backup browser capability channels chat clawbot config
		configure connect cron daemon dashboard database devices directory dns docs exec-approvals exec-policy file-transfer
		fleet health hooks infer logs mcp memory message migrate models node nodes onboard pairing promos proxy qr
		reset resume sandbox secrets security sessions setup skills system tasks telemetry terminal transcripts triage tui
		uninstall update users webhooks worker worktrees`,
	"openclaw gateway": "call diagnostics discover health install probe restart stability start status stop uninstall usage-cost",
	"openclaw plugins": "disable enable install marketplace registry reload search uninstall update",
}

// refuseHostCommand explains a command that was meant for the other program of our name. It is nil for any other.
func refuseHostCommand(parent *cobra.Command, name string) error {
	onHost := strings.TrimSpace("openclaw " + pathBelowRoot(parent))
	if !slices.Contains(strings.Fields(hostCommands[onHost]), name) {
		return nil
	}
	typed := parent.CommandPath() + " " + name
	return diag.Errorf("host-command", "`%s` is a command of OpenClaw itself, and this is the toolkit for plugin authors", typed).
		WithFix("Run `npx %s %s` with the same arguments.", onHost, name)
}
