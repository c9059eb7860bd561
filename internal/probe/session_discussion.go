package probe

import "openclaw/internal/host"

var sessionDiscussion = probe{
	name: "session-discussion", methods: []string{"registerSessionDiscussionProvider"},
	run: func(t *trial) string {
		session := object{"sessionKey": host.DefaultSession, "agentId": host.DefaultAgent}
		if t.expect("the answer of info", t.call(t.member("info"), session), discussion).Get("state").Text() == "none" {
			return "it has no discussion for a sample session, so none was opened"
		}
		opened := t.expect("the answer of open", t.call(t.member("open"), session), discussion)
		if opened.Get("state").Text() != "open" || opened.Get("embedUrl") == nil && opened.Get("openUrl") == nil {
			t.failf(`open must give the state "open", with an embedUrl or an openUrl`)
		}
		return "it opens a discussion and says where"
	},
}

var discussion = shapeOf(`{
	type: "object", required: ["state"],
	properties: {state: {enum: ["none", "available", "open"]}, embedUrl: {type: "string", minLength: 1}, openUrl: {type: "string", minLength: 1}},
}`)
