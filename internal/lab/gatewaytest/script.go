package gatewaytest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

// Converse sends the script to a gateway that serves testdata/gateway/plugin, and returns each question and answer.
func (c *Client) Converse(ctx context.Context) string {
	c.callTools(ctx)
	c.visitRoutes(ctx)
	c.visitTab(ctx)
	c.shakeHands(ctx)
	c.callMethods(ctx)
	return c.transcript.String()
}

var noToken = []string{"Authorization", ""}

func (c *Client) http(ctx context.Context, method, target, body string, headers ...string) {
	answer, _ := c.ask(ctx, method, target, body, headers...)
	c.note(fmt.Sprintf("%s %s %q %s", method, target, headers, body), answer)
}

func (c *Client) callTools(ctx context.Context) {
	for _, body := range []string{
		`{"tool":"served_echo","args":{"text":"héllo <&> 😀"}}`, `{"name":" served_echo ","tool":"other","args":[1],"action":"list"}`,
		`{"tool":"served_echo","args":{"text":"rewrite"}}`, `{"tool":"served_echo","args":{"text":"block"}}`, `{"tool":"served_echo","args":{"text":"crash"}}`,
		`{"tool":"served_fail","args":{"name":"Error"}}`, `{"tool":"served_fail","args":{"name":"ToolInputError"}}`, `{"tool":"served_fail","args":{"name":"ToolAuthorizationError"}}`,
		`{"tool":"served_optional","action":"unknown"}`, `{"tool":"served_context","idempotencyKey":"k"}`, `{"tool":"served_context","idempotencyKey":"k","sessionKey":"side"}`,
		`{"tool":"served_missing"}`, `{}`, ``, `null`, `{"tool":"served_echo","pad":"` + strings.Repeat("x", 2<<20) + `"}`,
	} {
		c.http(ctx, "POST", "/tools/invoke", body)
	}
	answer, _ := c.ask(ctx, "POST", "/tools/invoke", `{"tool":`)
	c.note("malformed JSON, which each parser words in its own way", mask(answer, "body", "error", "message"))
	c.http(ctx, "POST", "/tools/invoke", `{"tool":"served_echo"}`, noToken...)
	c.http(ctx, "POST", "/tools/invoke", `{"tool":"served_echo"}`, "Authorization", "Bearer wrong")
	c.http(ctx, "GET", "/tools/invoke", "")
	c.http(ctx, "GET", "/healthz", "", noToken...)
}

func (c *Client) visitRoutes(ctx context.Context) {
	for _, target := range []string{"/served/private", "/SERVED/Private/", "/served/%70rivate", "/served/%2570rivate", "/served/open/../private", "/served//private", "/api/channels/served"} {
		c.http(ctx, "POST", target, "", noToken...)
		c.http(ctx, "POST", target, "")
	}
	for _, target := range []string{
		"/served/open?a=1", "/served/open/below", "/served/tree", "/served/treetop", "/served/tree/branch/x", "/served/tree/branch/pass", "/served/tree/branch/leaf",
		"/served/tree/%2e%2e/private", "/served/tree/..%2fprivate", "/served/pass", "/served/throw", "/served/late", "/served/stream", "/api/channels/none",
	} {
		c.http(ctx, "POST", target, "", noToken...)
	}
	c.http(ctx, "HEAD", "/served/open", "", noToken...)
	c.http(ctx, "GET", "/served/headers", "", "X-Sent", "first")
	c.http(ctx, "PUT", "/served/digest", strings.Repeat("0123456789é", 30_000))
	c.http(ctx, "POST", "/served/mirror", "there and back")
	c.http(ctx, "GET", "/served/webhook", "")
	c.http(ctx, "POST", "/served/webhook", "{}")
	for _, body := range []string{`{"n":1}`, `{`, `"` + strings.Repeat("x", 64) + `"`} {
		c.http(ctx, "POST", "/served/webhook", body, "Content-Type", "application/json")
	}
	c.http(ctx, "GET", "/served/received", "")
}

func (c *Client) visitTab(ctx context.Context) {
	const bootstrap = "/control-ui-config.json"
	c.http(ctx, "GET", bootstrap, "", noToken...)
	answer, header := c.ask(ctx, "GET", bootstrap, "")
	body, _ := answer["body"].(object)
	c.note("grants", body["pluginFrameGrants"])
	for _, cookie := range (&http.Response{Header: header}).Cookies() {
		c.note("cookie", object{"path": cookie.Path, "httpOnly": cookie.HttpOnly, "maxAge": cookie.MaxAge})
		for _, request := range []string{"GET /served/tab/data", "HEAD /served/tab", "POST /served/tab/data", "GET /served/private", "GET /served/tab/../private", "POST /tools/invoke"} {
			method, target, _ := strings.Cut(request, " ")
			answer, _ := c.ask(ctx, method, target, "", "Authorization", "", "Cookie", cookie.Name+"="+cookie.Value)
			c.note(request+" with the cookie", answer)
		}
	}
}

func (c *Client) shakeHands(ctx context.Context) {
	s, challenge := c.Dial(ctx, nil)
	c.note("challenge", mask(mask(challenge, "payload", "nonce"), "payload", "ts"))
	c.note("a method before connect", []object{s.Call(ctx, "served.echo", nil), s.next(ctx)})
	s, _ = c.Dial(ctx, nil)
	c.note("no request", s.send(ctx, object{"type": "other"}))
	for _, changes := range []object{{"auth": object{"token": "wrong"}}, {"auth": object{}}, {"minProtocol": 9, "maxProtocol": 9}, {"role": "king"}, {"locale": strings.Repeat("x", 64<<10)}} {
		s, answer := c.Connect(ctx, changes)
		question, _ := json.Marshal(changes)
		c.note("connect "+string(question), []object{answer, s.next(ctx)})
	}
}

func (c *Client) greet(ctx context.Context, scopes ...string) *Socket {
	s, hello := c.Connect(ctx, nil, scopes...)
	for _, path := range []string{"snapshot", "features", "server connId", "server bootId", "auth recoveryScope"} {
		mask(hello, strings.Fields("payload "+path)...)
	}
	// These describe the real gateway's own build, canvas and widgets, which ours does not have.
	payload, _ := hello["payload"].(object)
	server, _ := payload["server"].(object)
	delete(payload, "pluginSurfaceUrls")
	delete(payload, "controlUiWidgetKinds")
	delete(server, "buildId")
	delete(server, "controlUiBuildSource")
	c.note(fmt.Sprint("connect ", scopes), hello)
	return s
}

func (c *Client) callMethods(ctx context.Context) {
	admin, reader, nobody := c.greet(ctx, "operator.admin"), c.greet(ctx, "operator.read"), c.greet(ctx)
	const thread = `"catalogId":"served","hostId":"h","threadId":"t"`
	const action = `plugins.sessionAction {"pluginId":"served","actionId":`
	for _, turn := range []struct {
		who    string
		socket *Socket
		calls  []string
	}{
		{"admin", admin, []string{
			`served.echo {"a":[1,"é"]}`, "served.echo", "served.return", "served.late", "served.refuse", "served.throw", "served.missing", "config.served", "served.lifecycle", "connect {}",
			`served.emit {"name":"secret","scope":"operator.admin"}`, `served.emit {"name":"news","scope":"operator.read"}`, `served.emit {"name":"Bad.Name","scope":"operator.read"}`,
			`served.emit {"name":"news"}`, `served.emit {"name":"news","scope":"operator.read","size":70000}`,
			`tools.invoke {"name":"served_echo","args":{"text":"hi"}}`, `tools.invoke {"name":"served_echo","args":{"text":"block"}}`, `tools.invoke {"name":"served_echo","args":{"text":"approve"}}`,
			`tools.invoke {"name":"served_fail"}`, `tools.invoke {"name":"served_missing"}`, `tools.invoke {"name":"served_context","idempotencyKey":"k"}`, "tools.invoke {}", `tools.invoke {"name":"a","other":1}`, `tools.invoke {"name":1}`,
			`sessions.catalog.list {"catalogId":"served","search":" found "}`, `sessions.catalog.list {"catalogId":"served","metadataOnly":true}`, `sessions.catalog.list {"catalogId":"none"}`,
			"sessions.catalog.read {" + thread + "}", `sessions.catalog.read {"catalogId":"served","hostId":"h","threadId":"none"}`, `sessions.catalog.read {"catalogId":"served","hostId":"h"}`,
			"sessions.catalog.continue {" + thread + "}", "sessions.catalog.archive {" + thread + `,"confirmNoOtherRunner":true}`,
			action + `"double","payload":{"n":2}}`, action + `"double","payload":{"n":-1}}`, action + `"double","payload":{"n":0}}`, action + `"double","payload":{}}`, action + `"none"}`,
		}},
		{"reader", reader, []string{
			"served.echo", "served.return", "served.refuse", "served.missing", "config.served", `tools.invoke {"name":"served_echo"}`,
			"sessions.catalog.continue {" + thread + "}", action + `"double","payload":{"n":2}}`,
		}},
		{"nobody", nobody, []string{"served.echo", `sessions.catalog.list {"catalogId":"served"}`}},
	} {
		for _, call := range turn.calls {
			var params any
			method, written, hasParams := strings.Cut(call, " ")
			if hasParams {
				params = json.RawMessage(written)
			}
			c.note(turn.who+": "+call, turn.socket.Call(ctx, method, params))
		}
		c.note(turn.who+" heard", turn.socket.Events)
	}
	c.note("a request with no method", reader.send(ctx, object{"type": "req", "id": "x"}))
	admin.Close()
	reader.Close()
	nobody.Close()
}
