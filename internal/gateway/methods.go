package gateway

import (
	"cmp"
	"context"
	"slices"
	"time"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A methodCall is one request over a WebSocket.
type methodCall struct {
	request
	server     *Server
	client     *client
	generation *generation
	began      time.Time
	tool       string
	// afterAnswer, if set, starts work whose events must not overtake the answer.
	afterAnswer func()
}

// An ownMethod is one that the gateway serves on behalf of plugins. One with no scope checks that itself.
type ownMethod struct {
	scope  string
	params fields
	serve  func(*methodCall, context.Context) (any, *failure)
}

var ownMethods = map[string]ownMethod{
	"health":                    {"", fields{"probe": jsonedit.Bool}, (*methodCall).health},
	"tools.invoke":              {writeScope, toolFields, (*methodCall).invokeTool},
	"chat.send":                 {writeScope, chatFields, (*methodCall).sendChat},
	"channels.status":           {readScope, statusFields, (*methodCall).channelStatus},
	"channels.start":            {adminScope, accountFields, (*methodCall).startAccount},
	"channels.stop":             {adminScope, accountFields, (*methodCall).stopAccount},
	"channels.pairing.list":     {pairingScope, pairingListFields, (*methodCall).listPairing},
	"channels.pairing.approve":  {pairingScope, approveFields, (*methodCall).approvePairing},
	"channels.pairing.dismiss":  {pairingScope, dismissFields, (*methodCall).dismissPairing},
	"plugins.sessionAction":     {"", actionFields, (*methodCall).runSessionAction},
	"sessions.catalog.list":     {readScope, listFields, (*methodCall).listCatalogs},
	"sessions.catalog.read":     {readScope, threadFields(fields{"limit": jsonedit.Number, "cursor": jsonedit.String}), (*methodCall).readThread},
	"sessions.catalog.continue": {writeScope, threadFields(fields{}), (*methodCall).continueThread},
	"sessions.catalog.archive":  {writeScope, threadFields(fields{"confirmNoOtherRunner!": jsonedit.Bool}), (*methodCall).archiveThread},
}

func (c *methodCall) serve(ctx context.Context) {
	c.Params = cmp.Or(c.Params, jsonedit.NewObject())
	registered := c.generation.Of("registerGatewayMethod")
	at := slices.IndexFunc(registered, func(method *registry.Registration) bool { return method.Names[0] == c.Method })
	var refused *failure
	switch own, isOwn := ownMethods[c.Method]; {
	case isOwn:
		refused = c.serveOwn(ctx, own)
	case at >= 0:
		if refused = c.client.scopes.refusal(registered[at].Detail); refused == nil {
			refused = c.servePlugin(ctx, registered[at])
		}
	case c.Method == connectMethod:
		refused = invalid("connect is only valid as the first request")
	default:
		refused = cmp.Or(c.client.scopes.refusal(adminScope), invalid("unknown method: %s", c.Method))
	}
	if refused != nil {
		c.refuse(refused)
	}
}

func (c *methodCall) serveOwn(ctx context.Context, method ownMethod) *failure {
	if refused := c.client.scopes.refusal(method.scope); refused != nil && method.scope != "" {
		return refused
	}
	if fault := method.params.fault(c.Params); fault != "" {
		return invalid("invalid %s params: %s", c.Method, fault)
	}
	payload, refused := method.serve(c, ctx)
	if refused == nil {
		c.answer(payload)
	}
	if c.afterAnswer != nil {
		c.afterAnswer()
	}
	return refused
}

func (c *methodCall) health(context.Context) (any, *failure) {
	return object{"ok": true, "ts": time.Now().UnixMilli()}, nil
}

func (c *methodCall) answer(payload any) {
	c.respond(response{OK: true, Payload: payload}, "ok")
}

func (c *methodCall) refuse(why *failure) {
	c.respond(response{Error: why}, why.Code)
}

func (c *methodCall) respond(r response, status string) {
	r.Type, r.ID = "res", c.ID
	c.client.send(r)
	tell(c.server.options.Observer.Request, Request{"WS", c.Method, c.tool, status, !r.OK, time.Since(c.began)})
}
