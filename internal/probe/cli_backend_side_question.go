package probe

import "slices"

var cliBackendSideQuestion = probe{
	name: "cli-backend-side-question", methods: []string{"registerCliBackend"}, withoutServices: true,
	applies: func(backend value) bool {
		return backend.Get("sideQuestionToolMode").Text() == "disabled" && backend.Get("nativeToolMode").Text() != "none"
	},
	run: func(t *trial) string {
		if !slices.Equal(t.executionArgs("agent", nil), t.executionArgs("side-question", nil)) {
			return "its command line changes for a side question"
		}
		if t.has("prepareExecution") {
			t.skipf("its command line is the same for a side question, and what prepareExecution does about that cannot be seen")
		}
		t.failf("it promises side questions with no native tools, and runs them with the same command line as any other")
		return ""
	},
}
