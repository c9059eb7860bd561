package probe

import (
	"regexp"
	"sync"
	"time"

	"openclaw/internal/jsonedit"
)

var memoryFlushPlan = probe{
	name: "memory-flush-plan", methods: []string{"registerMemoryCapability"}, applies: having("flushPlanResolver"),
	run: func(t *trial) string {
		plan := t.callSync(t.member("flushPlanResolver"), object{"cfg": t.config(), "nowMs": time.Now().UnixMilli(), "contextWindowTokens": 200_000})
		if plan.Kind() <= jsonedit.Null {
			return "it plans no flush under this config"
		}
		if model := t.expect("the plan", plan, flushPlan).Get("model"); model != nil && !exactModel().MatchString(model.Text()) {
			t.failf("the plan's model is %s, and must be an exact provider/model", model)
		}
		return "its plan is complete"
	},
}

var exactModel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^\s/*]+/[^\s*]+$`) })

var flushPlan = shapeOf(`{
	type: "object", required: ["softThresholdTokens", "forceFlushTranscriptBytes", "reserveTokensFloor", "prompt", "systemPrompt", "relativePath"],
	properties: {
		softThresholdTokens: {type: "number", minimum: 0}, forceFlushTranscriptBytes: {type: "number", minimum: 0}, reserveTokensFloor: {type: "number", minimum: 0},
		prompt: {type: "string"}, systemPrompt: {type: "string"}, relativePath: {type: "string", minLength: 1},
	},
}`)
