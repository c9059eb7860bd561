package probe

import (
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/project/pluginpath"
)

var memoryPrompt = probe{
	name: "memory-prompt", methods: []string{"registerMemoryCapability", "registerMemoryPromptSupplement"},
	applies: func(subject value) bool {
		return subject.Get("promptBuilder") != nil || subject.Get("$function") != nil
	},
	run: func(t *trial) string {
		builder := t.subject.Ref(0)
		if t.has("promptBuilder") {
			builder = builder.At("promptBuilder")
		}
		for _, sandboxed := range []bool{false, true} {
			var read []string
			watch := object{
				"before": engine.Listener(func([]value) { t.stage.change(func() { t.stage.paths = nil }) }),
				"after":  engine.Listener(func([]value) { t.stage.change(func() { read = t.stage.paths }) }),
			}
			t.expect("the prompt", t.callSync(promptFunction("the builder"), builder, promptParams(sandboxed), t.toolNames(), watch), lines)
			// A module that is loaded on first use is no file that the builder reads.
			if at := slices.IndexFunc(read, func(path string) bool { return !isCode(path) }); at >= 0 {
				t.failf("the builder reads %s, which holds up every prompt; read it in registerMemoryPromptPreparation", read[at])
			}
		}
		if t.subject.Plugin.Evidence.Engine == string(engine.Node) {
			return "it builds its lines at once; only the embedded engine sees whether it reads files"
		}
		return "it builds its lines at once and reads no file"
	},
}

func promptFunction(name string) function {
	return function{name, probing.At("buildPrompt")}
}

func promptParams(sandboxed bool) object {
	return object{"agentId": host.DefaultAgent, "agentSessionKey": host.DefaultSession, "sandboxed": sandboxed, "citationsMode": "auto"}
}

func (t *trial) toolNames() []string {
	return append([]string{"memory_search", "memory_get"}, t.subject.Plugin.Contracts["tools"]...)
}

func isCode(path string) bool {
	return pluginpath.IsCode(path) || filepath.Base(path) == "package.json" || strings.Contains(path, "node_modules")
}
