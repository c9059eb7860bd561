package probe

import (
	"slices"

	"openclaw/internal/engine"
	"openclaw/internal/host"
)

var sessionCatalog = probe{
	name: "session-catalog", methods: []string{"registerSessionCatalog"},
	run: func(t *trial) string {
		var announced []value
		onHost := engine.Listener(func(args []value) {
			t.stage.change(func() { announced = append(announced, host.Argument(args, 0)) })
		})
		hosts := t.expect("the list", t.call(t.member("list"), host.CatalogParams(object{"onHost": onHost})), catalogHosts).Items()
		var early []value
		t.stage.change(func() { early = slices.Clone(announced) })
		if id := firstHostMissing(early, hosts); id != "" {
			t.failf("list gave the host %q to onHost and left it out of its result, which must hold them all", id)
		}
		// With one host there is none to wait for.
		if id := firstHostMissing(hosts, early); id != "" && len(hosts) > 1 {
			t.failf("list never gave the host %q to onHost, so a client would wait for the slowest host before it shows any", id)
		}
		for _, h := range hosts {
			if sessions := h.Get("sessions").Items(); len(sessions) > 0 {
				thread := object{"hostId": h.Get("hostId"), "threadId": sessions[0].Get("threadId"), "agentId": host.DefaultAgent, "allowProcessHomeFallback": false}
				t.expect("the transcript", t.call(t.member("read"), thread), transcript)
				return "it announces and returns each host, and reads a session"
			}
		}
		return "it announces and returns each host; there was no session to read"
	},
}

func firstHostMissing(wanted, among []value) string {
	for _, h := range wanted {
		if id := h.Get("hostId").Text(); !slices.ContainsFunc(among, func(other value) bool { return other.Get("hostId").Text() == id }) {
			return id
		}
	}
	return ""
}

var (
	catalogHosts = shapeOf(`{type: "array", items: {
		type: "object", required: ["hostId", "label", "kind", "connected", "sessions"],
		properties: {hostId: {type: "string", minLength: 1}, kind: {enum: ["gateway", "node"]}, sessions: {type: "array", items: {type: "object", required: ["threadId"]}}},
	}}`)
	transcript = shapeOf(`{type: "object", required: ["hostId", "threadId", "items"], properties: {items: {type: "array"}}}`)
)
