package gateway

import (
	"cmp"
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"github.com/coder/websocket"

	"openclaw/internal/jsonedit"
)

const (
	protocol      = 4
	connectMethod = "connect"
)

// policy is the host's. Clients size their frames and uploads by it.
var policy = object{
	"maxPayload": maxFrameBytes, "maxBufferedBytes": maxBufferedBytes, "tickIntervalMs": tickInterval.Milliseconds(),
	"attachments":                object{"maxBytes": 19464192, "maxImageBytes": 6 << 20},
	"allowedSessionVisibilities": []string{"shared", "read-only", "suggest", "draft"}, "hasMultipleSessionSharingIdentities": false,
}

// shakeHands reports whether the client may stay.
func (s *Server) shakeHands(ctx context.Context, c *client) bool {
	c.send(object{"type": "event", "event": "connect.challenge", "payload": object{
		"nonce": rand.Text(), "ts": time.Now().UnixMilli(), "capabilities": []string{"model-catalog-snapshot"},
	}})
	c.socket.SetReadLimit(maxFirstFrameBytes)
	waiting, cancel := context.WithTimeout(ctx, handshakeTimeout)
	defer cancel()
	_, frame, err := c.socket.Read(waiting)
	if err != nil {
		return false
	}
	r, refused := parseRequest(frame)
	if refused != nil {
		c.close(websocket.StatusPolicyViolation, "invalid request frame")
		return false
	}
	call := &methodCall{request: r, server: s, client: c, began: time.Now()}
	if refused, status := s.judgeConnect(r); refused != nil {
		call.refuse(refused)
		c.close(status, refused.Code)
		return false
	}
	g, err := s.admit(ctx)
	if err != nil {
		c.close(websocket.StatusTryAgainLater, err.Error())
		return false
	}
	defer g.work.Done()
	c.connect, c.scopes = r.Params.CopyObject().Set("auth", jsonedit.NewObject()), append(scopes{}, r.Params.Get("scopes").Strings()...)
	call.answer(s.hello(g, c))
	s.clients.connected.Store(c, true)
	return true
}

func (s *Server) judgeConnect(r request) (*failure, websocket.StatusCode) {
	oldest, newest, token := r.Params.Get("minProtocol").Number(), r.Params.Get("maxProtocol").Number(), r.Params.Get("auth", "token").Text()
	refused := invalid("")
	switch role := roleOf(r.Params); {
	case r.Method != connectMethod:
		refused.Message = "invalid handshake: first request must be connect"
	case r.Params.Get("client", "id").Text() == "":
		refused.Message = "invalid connect params: must have required property 'client'"
	case oldest > protocol || newest < protocol:
		refused.Message, refused.Details = "protocol mismatch", object{
			"code": "PROTOCOL_MISMATCH", "clientMinProtocol": oldest, "clientMaxProtocol": newest, "expectedProtocol": protocol, "minimumProbeProtocol": protocol - 1,
		}
		return refused, websocket.StatusProtocolError
	case role != "operator" && role != "node":
		refused.Message = "invalid role"
	case token == "":
		refused = &failure{"NOT_PAIRED", "device identity required", object{"code": "DEVICE_IDENTITY_REQUIRED"}}
	case !s.isToken(token):
		refused.Message, refused.Details = "unauthorized: gateway token mismatch (provide gateway auth token)", object{
			"code": "AUTH_TOKEN_MISMATCH", "authReason": "token_mismatch", "canRetryWithDeviceToken": false, "recommendedNextStep": "update_auth_credentials",
		}
	case role == "node":
		refused.Message = "nodes can connect only to OpenClaw's own gateway"
	default:
		return nil, 0
	}
	return refused, websocket.StatusPolicyViolation
}

func roleOf(connect *jsonedit.Value) string {
	return cmp.Or(connect.Get("role").Text(), "operator")
}

func (s *Server) hello(g *generation, c *client) object {
	methods := slices.Sorted(maps.Keys(ownMethods))
	for _, registration := range g.Of("registerGatewayMethod") {
		methods = append(methods, registration.Names[0])
	}
	hello := object{
		"type": "hello-ok", "protocol": protocol, "policy": policy,
		"server":   object{"version": g.Project.Release.Version(), "bootId": s.bootID, "connId": c.id},
		"auth":     object{"method": "token", "role": roleOf(c.connect), "scopes": c.scopes, "recoveryScope": s.bootID},
		"features": object{"methods": methods, "events": []string{"connect.challenge", "chat", "tick", "shutdown"}},
		"snapshot": object{"presence": []any{}, "health": object{}, "stateVersion": object{"presence": 0, "health": 0}, "uptimeMs": time.Since(s.began).Milliseconds()},
	}
	if tabs := g.tabsFor(c.scopes); len(tabs) > 0 {
		hello["controlUiTabs"] = tabs
	}
	return hello
}
