package gateway

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/jsonedit"
)

const maxToolCallBytes = 2 << 20

// A refusal is why a tool gave no result, in the host's words.
type refusal struct {
	status           int
	Type             string `json:"type"`
	Message          string `json:"message"`
	RequiresApproval *bool  `json:"requiresApproval,omitempty"`
}

// Use runs a function with the plugins that are serving, which stay until it returns.
func (s *Server) Use(ctx context.Context, use func(*host.Host) error) error {
	g, err := s.admit(ctx)
	if err != nil {
		return err
	}
	defer g.work.Done()
	return use(g.Host)
}

func (s *Server) serveToolCall(x *exchange) {
	if x.request.Method != http.MethodPost {
		x.writer.Header().Set("Allow", http.MethodPost)
		x.sendText(http.StatusMethodNotAllowed)
		return
	}
	if refuses(x, s.hasToken(x.request)) {
		return
	}
	input, ok := readJSON(x)
	if !ok {
		return
	}
	g, err := s.admit(x.request.Context())
	if err != nil {
		x.sendText(http.StatusServiceUnavailable)
		return
	}
	x.tool = toolName(input)
	result, refused := g.callTool(x.request.Context(), input, "http-direct-operator-")
	g.work.Done()
	switch {
	case refused != nil:
		x.sendJSON(refused.status, object{"ok": false, "error": refused})
	default:
		x.sendJSON(http.StatusOK, jsonedit.NewObject().Set("ok", jsonedit.NewBool(true)).Set("result", result))
	}
}

func readJSON(x *exchange) (*jsonedit.Value, bool) {
	body, err := io.ReadAll(http.MaxBytesReader(x.writer, x.request.Body, maxToolCallBytes))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		x.sendError(http.StatusRequestEntityTooLarge, "invalid_request_error", "Payload too large")
		return nil, false
	}
	input := new(jsonedit.Value)
	if text := strings.TrimSpace(strings.TrimPrefix(string(body), "\ufeff")); err == nil && text != "" {
		err = input.UnmarshalJSON([]byte(text))
	}
	if err != nil {
		x.sendError(http.StatusBadRequest, "invalid_request_error", diag.From(err, "").Message)
	}
	return input, err == nil
}

func toolName(input *jsonedit.Value) string {
	if input.Get("name").Kind() > jsonedit.Null {
		return host.Trimmed(input.Get("name"))
	}
	return host.Trimmed(input.Get("tool"))
}

func callerOf(input *jsonedit.Value) host.Caller {
	agent, session := host.Trimmed(input.Get("agentId")), cmp.Or(host.Trimmed(input.Get("sessionKey")), "main")
	if rest, isFull := strings.CutPrefix(session, "agent:"); isFull {
		agent, _, _ = strings.Cut(rest, ":")
		return host.Caller{AgentID: agent, SessionKey: session}
	}
	return host.Caller{AgentID: agent, SessionKey: "agent:" + cmp.Or(agent, host.DefaultAgent) + ":" + session}
}

func (g *generation) callTool(ctx context.Context, input *jsonedit.Value, idPrefix string) (*jsonedit.Value, *refusal) {
	name, caller := toolName(input), callerOf(input)
	if name == "" {
		return nil, &refusal{status: http.StatusBadRequest, Type: "invalid_request", Message: "tools.invoke requires name"}
	}
	caller.ViaGateway = true
	tools, release := g.Tools(ctx, caller, name)
	defer release()
	if len(tools) == 0 {
		return nil, &refusal{status: http.StatusNotFound, Type: "not_found", Message: "Tool not available: " + name}
	}
	args := input.Get("args").CopyObject()
	if action := host.Trimmed(input.Get("action")); action != "" && args.Get("action") == nil && tools[0].Parameters.Get("properties", "action") != nil {
		args.Set("action", jsonedit.NewString(action))
	}
	id := idPrefix + cmp.Or(host.Trimmed(input.Get("idempotencyKey")), strconv.FormatInt(time.Now().UnixMilli(), 10))
	result, err := g.Call(ctx, tools[0], host.ToolCall{Caller: caller, ID: id, Args: args})
	if err != nil {
		return nil, g.refusalFor(ctx, err)
	}
	return result, nil
}

func (g *generation) refusalFor(ctx context.Context, err error) *refusal {
	problem := diag.From(err, "plugin-threw")
	thrown, threw := errors.AsType[*engine.Thrown](err)
	switch {
	case problem.Code == host.InvalidArguments:
		return &refusal{status: http.StatusBadRequest, Type: "invalid_request", Message: problem.Message}
	case problem.Code == host.CallBlocked || problem.Code == host.NeedsApproval:
		return &refusal{http.StatusForbidden, "tool_call_blocked", problem.Message, new(problem.Code == host.NeedsApproval)}
	case threw && thrown.Name == "ToolInputError":
		return &refusal{status: http.StatusBadRequest, Type: "tool_error", Message: thrown.Message}
	case threw && thrown.Name == "ToolAuthorizationError":
		return &refusal{status: http.StatusForbidden, Type: "tool_error", Message: thrown.Message}
	}
	g.reportFailure(ctx, err)
	return &refusal{status: http.StatusInternalServerError, Type: "tool_error", Message: "tool execution failed"}
}

// reportFailure leaves out a call that failed because its client went away.
func (g *generation) reportFailure(ctx context.Context, err error) {
	if ctx.Err() == nil {
		g.Report(diag.From(err, "plugin-threw"))
	}
}

var toolFields = fields{
	"name!": jsonedit.String, "args": jsonedit.Object, "sessionKey": jsonedit.String, "agentId": jsonedit.String,
	"confirm": jsonedit.Bool, "idempotencyKey": jsonedit.String,
}

// socketCodes are the WebSocket's words for the statuses of a refused tool call.
var socketCodes = map[int]string{
	http.StatusBadRequest: "validation_error", http.StatusForbidden: "forbidden", http.StatusNotFound: "not_found", http.StatusInternalServerError: "internal_error",
}

func (c *methodCall) invokeTool(ctx context.Context) (any, *failure) {
	c.tool = toolName(c.Params)
	result, refused := c.generation.callTool(ctx, c.Params, "rpc-delegated-")
	switch {
	case refused == nil:
		return object{"ok": true, "toolName": c.tool, "output": result, "source": "plugin"}, nil
	case refused.RequiresApproval != nil && *refused.RequiresApproval:
		return object{"ok": false, "toolName": c.tool, "requiresApproval": true, "error": failure{Code: "requires_approval", Message: refused.Message}}, nil
	}
	return object{"ok": false, "toolName": c.tool, "error": failure{Code: socketCodes[refused.status], Message: refused.Message}}, nil
}
