package probe

import "slices"

var cliBackendTools = probe{
	name: "cli-backend-tools", methods: []string{"registerCliBackend"}, withoutServices: true,
	applies: func(backend value) bool { return backend.Get("nativeToolMode").Text() == "selectable" },
	run: func(t *trial) string {
		restricted := object{"toolAvailability": object{"native": []string{}, "openClaw": []string{}}}
		switch t.text("toolAvailabilityEnforcement") {
		case "execution-args":
			if slices.Equal(t.executionArgs("agent", nil), t.executionArgs("agent", restricted)) {
				t.failf("a run that may use no tools gets the same command line as any other, so nothing is enforced")
			}
			return "its command line changes when tools are restricted"
		case "prepare-execution":
			if !t.has("prepareExecution") {
				t.failf("there is no prepareExecution to enforce the tools, so restricted runs fail closed")
			}
			prepared := t.keep(t.member("prepareExecution"), t.execution("agent", restricted))
			if prepared.Value.Get("cleanup") != nil {
				t.call(function{"cleanup", prepared.Kept.At("cleanup")})
			}
			if !prepared.Value.Get("toolAvailabilityEnforced").IsTrue() {
				t.failf("prepareExecution did not return toolAvailabilityEnforced: true, so restricted runs fail closed")
			}
			return "it confirms that it enforces a restriction of tools"
		}
		t.failf(`nativeToolMode is "selectable" with no toolAvailabilityEnforcement, so restricted runs fail closed`)
		return ""
	},
}
