package registry

import (
	"fmt"
	"testing"
)

func TestLoadingAllModesGivesWhatEachAloneDoes(t *testing.T) {
	const registers = `api.registerChannel({plugin: channel("c")}); api.registerService({id: "s", start: f}); api.registerCli(f, {commands: ["x"]});`
	for name, x := range map[string]fixture{
		"plain":                   {register: `api.registerService({id: "s", start: f});`},
		"channel":                 {manifest: `channels: ["c"]`, register: registers},
		"channel with a runtime":  {manifest: `channels: ["c"]`, register: `api.runtime.version;` + registers},
		"channel that asks":       {manifest: `channels: ["c"]`, register: `if (api.registrationMode === "setup-only") throw new Error("no");` + registers},
		"memory without the slot": {manifest: `channels: ["c"], kind: "memory"`, register: registers, config: `{"plugins": {"slots": {"memory": "none"}}}`},
		"memory with the slot":    {manifest: `channels: ["c"], kind: "memory"`, register: registers},
		"disabled":                {manifest: `channels: ["c"]`, register: registers, config: `{"plugins": {"entries": {"p": {"enabled": false}}}}`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, together := range x.load(t, Modes...) {
				if got, want := outline(together), outline(x.load(t, together.Mode)[0]); got != want {
					t.Errorf("in %s mode: got %s, want %s", together.Mode, got, want)
				}
			}
		})
	}
}

func outline(l *Loaded) string {
	text := fmt.Sprint(l.Status, l.Error, l.HoldsMemorySlot, len(l.Ignored))
	for _, r := range l.Registrations {
		text += fmt.Sprint(" ", r.Method, r.Names)
	}
	for _, d := range l.Diagnostics {
		text += " " + d.Code
	}
	return text
}
