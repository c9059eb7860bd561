package probe

import (
	"slices"
	"strings"

	"openclaw/internal/host"
)

// Guidance that the host refuses is reported under this name when the plugin loads.
var promptGuidance = probe{
	name: "prompt-guidance", methods: []string{"registerCommand"}, withoutServices: true,
	applies: func(command value) bool { return command.Get("agentPromptGuidance") != nil },
	run: func(t *trial) string {
		guidance, err := t.subject.Plugin.Session.Read(t.ctx, t.subject.Ref(0, "agentPromptGuidance"))
		t.check("reading the guidance", err)
		var reached []string
		for _, surface := range promptSurfaces {
			if slices.ContainsFunc(guidance.Items(), func(entry value) bool { return reaches(entry, surface) }) {
				reached = append(reached, surface)
			}
		}
		if len(reached) == 0 {
			t.skipf("the list of guidance is empty")
		}
		return "its guidance reaches " + strings.Join(reached, ", ")
	},
}

var promptSurfaces = []string{"openclaw_main", "codex_app_server", "cli_backend", "acp_backend", "subagent"}

// reaches knows that Codex gets only the guidance that names it.
func reaches(entry value, surface string) bool {
	if entry.Get("surfaces") == nil {
		return surface != "codex_app_server"
	}
	return slices.ContainsFunc(entry.Get("surfaces").Items(), func(named value) bool {
		return strings.Replace(host.Trimmed(named), "pi_main", "openclaw_main", 1) == surface
	})
}
