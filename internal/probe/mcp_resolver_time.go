package probe

import (
	"context"
	"slices"
	"strings"
	"time"

	"openclaw/internal/diag"
)

var mcpResolverTime = probe{
	name: "mcp-resolver-time", methods: resolverMethods, spends: true,
	run: func(t *trial) string {
		t.resolve(t.requesters()[0])
		return "it answers in the right form within " + resolverLimit.String()
	},
}

const resolverLimit = 10 * time.Second

var (
	resolverMethods = []string{"registerMcpServerConnectionResolver"}
	connection      = shapeOf(`{type: ["object", "null"], required: ["url"], properties: {url: {type: "string", minLength: 1}, headers: {type: "object", additionalProperties: {type: "string"}}}}`)
)

func (t *trial) requesters() []string {
	return t.input("requesters", `["probe-alice", "probe-bob"]`).Strings()
}

// resolve returns a requester's connection, whose headers are from then on hidden.
func (t *trial) resolve(requester string) value {
	unlimited := t.ctx
	limited, stop := context.WithTimeoutCause(t.ctx, t.runner.Project.Engine.Limit(resolverLimit), diag.Errorf("time-limit", "it took more than %s, after which OpenClaw drops the server", resolverLimit))
	defer func() { stop(); t.ctx = unlimited }()
	t.ctx = limited
	resolved, err := t.attempt(t.member("resolve"), object{"requesterSenderId": requester})
	t.concealHeaders(resolved)
	t.tolerate("resolve", err, "requesters")
	return t.expect("the connection", resolved, connection)
}

// shortestSecret keeps a value such as "1" from being hidden wherever it occurs.
const shortestSecret = 8

func (t *trial) concealHeaders(resolved value) {
	for name, header := range resolved.Get("headers").Members() {
		words := strings.Fields(header.Text())
		if len(words) > 0 && len(words[len(words)-1]) >= shortestSecret && !slices.Contains(publicHeaders, strings.ToLower(name)) && !slices.Contains(t.requesters(), header.Text()) {
			// The word after a scheme such as Bearer is the secret.
			t.secrets = append(t.secrets, words[len(words)-1])
		}
	}
}

var publicHeaders = []string{"accept", "content-type", "user-agent"}
