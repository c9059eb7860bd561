package gateway

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

var actionFields = fields{"pluginId!": jsonedit.String, "actionId!": jsonedit.String, "sessionKey": jsonedit.String, "agentId": jsonedit.String, "payload": anyKind}

var (
	doneFields    = fields{"ok": jsonedit.Bool, "result": anyKind, "continueAgent": jsonedit.Bool, "reply": anyKind}
	notDoneFields = fields{"ok": jsonedit.Bool, "error!": jsonedit.String, "code": jsonedit.String, "details": anyKind}
)

func (c *methodCall) runSessionAction(ctx context.Context) (any, *failure) {
	plugin, id := host.Trimmed(c.Params.Get("pluginId")), host.Trimmed(c.Params.Get("actionId"))
	actions := c.generation.Of("registerSessionAction")
	at := slices.IndexFunc(actions, func(action *registry.Registration) bool { return action.Plugin.ID == plugin && action.Names[0] == id })
	if at < 0 {
		return nil, cmp.Or(c.client.scopes.refusal(writeScope), unavailable("unknown plugin session action: "+plugin+"/"+id))
	}
	action, required := actions[at], actions[at].Arg(0).Get("requiredScopes").Strings()
	if len(required) == 0 {
		required = []string{writeScope}
	}
	if refused := c.client.scopes.refusal(required...); refused != nil {
		return nil, refused
	}
	if refused := checkPayload(ctx, action, c.Params.Get("payload")); refused != nil {
		return nil, refused
	}
	about := object{"pluginId": plugin, "actionId": id, "client": object{"connId": c.client.id, "scopes": c.client.scopes}}
	if payload := c.Params.Get("payload"); payload != nil {
		about["payload"] = payload
	}
	if c.Params.Get("sessionKey") != nil {
		caller := callerOf(c.Params)
		about["sessionKey"], about["agentId"] = caller.SessionKey, cmp.Or(caller.AgentID, host.DefaultAgent)
	}
	returned, err := action.Invoke(ctx, engine.Invocation{Function: action.Ref(0, "handler"), Args: []any{about}})
	if err != nil {
		c.generation.reportFailure(ctx, err)
		return nil, unavailable("plugin session action failed")
	}
	return actionResult(cmp.Or(returned.Value, jsonedit.NewObject()))
}

func checkPayload(ctx context.Context, action *registry.Registration, payload *jsonedit.Value) *failure {
	written, err := action.Plugin.Session.Read(ctx, action.Ref(0, "schema"))
	if err != nil || written == nil {
		return nil
	}
	compiled, err := schema.Compile(written)
	if err != nil {
		return invalid("plugin session action schema is invalid: %v", err)
	}
	var faults []string
	for _, problem := range compiled.Validate(cmp.Or(payload, jsonedit.NewNull())) {
		faults = append(faults, problem.String())
	}
	if len(faults) > 0 {
		return invalid("plugin session action payload does not match schema: %s", strings.Join(faults, "; "))
	}
	return nil
}

func actionResult(result *jsonedit.Value) (any, *failure) {
	allowed, isDone := doneFields, !result.Get("ok").IsFalse()
	if !isDone {
		allowed = notDoneFields
	}
	if result.Kind() != jsonedit.Object {
		return nil, invalid("plugin session action result must be an object")
	}
	if fault := allowed.fault(result); fault != "" {
		return nil, invalid("invalid plugin session action result: %s", fault)
	}
	return result.Set("ok", jsonedit.NewBool(isDone)), nil
}
