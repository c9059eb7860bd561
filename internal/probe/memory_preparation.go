package probe

import "openclaw/internal/engine"

var memoryPreparation = probe{
	name: "memory-preparation", methods: []string{"registerMemoryPromptPreparation"},
	run: func(t *trial) string {
		nothing := engine.Answering(engine.Undefined{})
		// It runs before every prompt, and not only the first.
		for _, sandboxed := range []bool{false, true} {
			prepared := t.call(promptFunction("prepare"), t.subject.Ref(0), promptParams(sandboxed), t.toolNames(), object{"before": nothing, "after": nothing})
			t.expect("what was prepared", prepared, lines)
		}
		return "it prepares lines for each prompt"
	},
}
