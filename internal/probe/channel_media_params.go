package probe

import "slices"

var channelMediaParams = probe{
	name: "channel-media-params", methods: channelMethods, withoutServices: true, applies: channelHaving("actions", "describeMessageTool"),
	run: func(t *trial) string {
		described := t.describe()
		declared := t.expect("mediaSourceParams", described.Get("mediaSourceParams"), mediaParams)
		params := declared.Strings()
		for action, list := range declared.Members() {
			t.requireAction(action, "mediaSourceParams")
			params = append(params, list.Strings()...)
		}
		if len(params) == 0 {
			t.skipf("it names no media parameters under this config")
		}
		for _, param := range params {
			isOffered := func(piece value) bool { return piece.Get("properties", param) != nil }
			if !slices.Contains(hostMediaParams, param) && !slices.ContainsFunc(contributions(described), isOffered) {
				t.failf("mediaSourceParams names %q, which is no parameter in its schema, so the one that carries the file is never resolved", param)
			}
		}
		return "each media parameter is one that the message tool has"
	},
}

var hostMediaParams = []string{"media", "path", "filePath", "mediaUrl", "fileUrl", "image"}

var mediaParams = shapeOf(`{type: ["array", "object", "null"], items: {type: "string"}, additionalProperties: {type: "array", items: {type: "string"}}}`)
