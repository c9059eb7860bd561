package probe

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

var channelMessageTool = probe{
	name: "channel-message-tool", methods: channelMethods, withoutServices: true, applies: channelHaving("actions"),
	run: func(t *trial) string {
		// Outside a conversation the host knows nothing but its config.
		t.expect("the description", t.callSync(t.adapter("actions", "describeMessageTool"), object{"cfg": t.config()}), description)
		described := t.expect("the description", t.describe(), description)
		for _, piece := range contributions(described) {
			t.expect("a piece of schema", piece, contribution)
			if _, err := schema.Compile(jsonedit.NewObject().Set("properties", piece.Get("properties"))); err != nil {
				t.failf("a piece of schema does not compile: %v", err)
			}
		}
		actions := described.Get("actions").Strings()
		for _, action := range actions {
			if t.requireAction(action, "actions"); !slices.Contains(hostActions, action) && !t.channelHas("actions", "handleAction") {
				t.failf("it offers %s, and has no handleAction to perform it", action)
			}
		}
		if len(actions) == 0 {
			return "it answers in the right form, and offers no action under this config"
		}
		return "it offers " + strings.Join(actions, ", ")
	},
}

// hostActions are those that the host can perform through the outbound adapter.
var hostActions = []string{"send", "broadcast", "poll"}

var (
	description = shapeOf(`{type: ["object", "null"], properties: {
		actions: {type: ["array", "null"], items: {type: "string"}},
		capabilities: {type: ["array", "null"], items: {enum: ["presentation", "delivery-pin"]}},
		schema: {type: ["object", "array", "null"]},
	}}`)
	contribution = shapeOf(`{type: "object", required: ["properties"], properties: {properties: {type: "object"}, visibility: {enum: ["current-channel", "all-configured"]}}}`)
)
