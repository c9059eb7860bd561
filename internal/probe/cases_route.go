package probe

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/engine/network"
	"openclaw/internal/gateway"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

const signatureMark = "{signature}"

// quietTime is how long a channel that has answered a webhook gets to begin a turn that the case does not expect.
const quietTime = 200 * time.Millisecond

// withChannels returns the project with the accounts that are to start.
func withChannels(p *project.Project, channels value) (*project.Project, error) {
	if channels.Len() == 0 || !slices.ContainsFunc(p.Plugins, func(plugin *discover.Plugin) bool { return len(plugin.Channels) > 0 }) {
		return p, nil
	}
	options := p.Options
	options.Channels = channels
	return project.OpenLoadable(options)
}

func (c *caseRun) routeCase() string {
	wanted := withLowerHeaders(c.given.Get("expect"))
	response := c.callRoute(c.given.Get("request"), wanted)
	check := func() string { return c.checkTurn(wanted, c.turns.result(), response) }
	// A webhook is often answered before its turn begins.
	c.stage.AwaitDetached(c.ctx)
	if len(c.stage.Accounts.Channels) > 0 {
		waitUntil(c.ctx, quietTime, func() bool { return c.stage.IsInTurn() || len(c.turns.result().Events) > 0 })
	}
	isFinal := !matches(onlyKeysOf(response, wanted), response)
	waitUntil(c.ctx, lateWorkTime, func() bool {
		c.stage.Settle(c.ctx)
		waitUntil(c.ctx, c.timeout(), func() bool { return !c.stage.IsInTurn() })
		return isFinal || judged(check).status == Pass
	})
	c.stage.AwaitHooks(c.ctx)
	c.noteTurn(c.turns.result())
	return check()
}

func (c *caseRun) timeout() time.Duration {
	return c.runner.Project.Engine.Limit(cmp.Or(c.runner.Project.Engine.Timeout, engine.DefaultTimeout))
}

func onlyKeysOf(pattern, v value) value {
	kept := jsonedit.NewObject()
	for key, member := range v.Members() {
		if pattern.Get(key) != nil {
			kept.Set(key, member)
		}
	}
	return kept
}

// callRoute returns the status, headers and body. The body is JSON unless a text is wanted.
func (c *caseRun) callRoute(given, wanted value) value {
	var err error
	if c.on.routes == nil {
		c.on.routes, err = gateway.Attach(c.stage.Host)
		c.check("opening a port", err)
	}
	// The route's own time limit comes first, as it can tell more.
	ctx, stop := context.WithTimeout(c.ctx, c.timeout()+lateWorkTime)
	defer stop()
	request, err := requestOf(ctx, c.on.routes.URL(), given)
	c.check("the request", err)
	routes := c.stage.Routes(request.URL.EscapedPath())
	if len(routes) == 0 && slices.ContainsFunc(c.stage.standIns(), func(name string) bool { return strings.HasSuffix(name, "#registerPluginHttpRoute") }) {
		c.outcome.Needs = needForStandIns(c.stage.standIns())
		c.skipf("the plugin adds its routes through the openclaw package; %s", c.outcome.Needs)
	}
	if len(routes) == 0 && wanted.Get("status").Number() != http.StatusNotFound {
		c.failf("no route of the plugin covers %s%s", request.URL.Path, c.whyNoRoute())
	}
	if slices.ContainsFunc(routes, func(route *registry.Route) bool { return route.Auth == "gateway" }) && request.Header["Authorization"] == nil {
		request.Header.Set("Authorization", "Bearer "+c.on.routes.Token())
	}
	response, err := (&http.Transport{DisableKeepAlives: true, DisableCompression: true}).RoundTrip(request)
	c.check("the request", err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, network.MaxKeptBody+1))
	if c.check("reading the response", err); len(data) > network.MaxKeptBody {
		c.failf("the response is larger than %d MiB", network.MaxKeptBody>>20)
	}
	c.calls = append(c.calls, fmt.Sprintf("%s %s → %d %s", request.Method, request.URL.RequestURI(), response.StatusCode, strings.TrimSpace(string(data))))
	if response.StatusCode >= http.StatusBadRequest && wanted.Get("status") == nil && len(c.turns.result().Diagnostics) == 0 {
		c.failf("the route answered with status %d, and the case expects no status", response.StatusCode)
	}
	body := jsonedit.NewString(string(data))
	if wanted.Get("body").Kind() != jsonedit.String && !hasTextCondition(wanted.Get("body")) {
		body = parsedJSON(data).Or(body)
	}
	return jsonedit.From(object{"status": response.StatusCode, "headers": lowerHeaders(response.Header), "body": body})
}

func hasTextCondition(wanted value) bool {
	return wanted != nil && (wanted.Get("$contains").Kind() == jsonedit.String || hasTextCondition(wanted.Get("$not")) || slices.ContainsFunc(wanted.Get("$all").Items(), hasTextCondition))
}

func (c *caseRun) whyNoRoute() string {
	switch {
	case len(c.on.startProblems) > 0:
		return "\nAt the start, " + c.on.startProblems[0].Message
	case len(c.stage.Accounts.Channels) > 0 && c.input("channels", "") == nil:
		return "\nNo account was started. Give the channel's config in inputs.channels."
	}
	return ""
}

func requestOf(ctx context.Context, origin string, given value) (*http.Request, error) {
	body, method, header := given.Get("body").Text(), http.MethodGet, http.Header{}
	if content := given.Get("body"); content != nil {
		if method = http.MethodPost; content.Kind() != jsonedit.String {
			body = content.String()
			header.Set("Content-Type", "application/json")
		}
	}
	filled := signing(given.Get("sign"), body)
	for name, field := range given.Get("headers").Members() {
		header.Set(name, filled.Replace(field.Text()))
	}
	request, err := http.NewRequestWithContext(ctx, strings.ToUpper(cmp.Or(given.Get("method").Text(), method)), origin+filled.Replace(given.Get("path").Text()), strings.NewReader(body))
	if err == nil {
		request.Header, request.Host = header, cmp.Or(header.Get("Host"), request.Host)
	}
	return request, err
}

// signing fills in the signature of a body, and the time that it was made at.
func signing(sign value, body string) *strings.Replacer {
	if sign == nil {
		return strings.NewReplacer()
	}
	now := strconv.FormatInt(time.Now().Unix(), 10)
	algorithm := map[string]func() hash.Hash{"sha1": sha1.New, "sha256": sha256.New, "sha512": sha512.New}[cmp.Or(sign.Get("algorithm").Text(), "sha256")]
	mac := hmac.New(algorithm, []byte(sign.Get("secret").Text()))
	_, _ = strings.NewReplacer("{body}", body, "{timestamp}", now).WriteString(mac, cmp.Or(sign.Get("text").Text(), "{body}"))
	signature := hex.EncodeToString(mac.Sum(nil))
	if sign.Get("encoding").Text() == "base64" {
		signature = base64.StdEncoding.EncodeToString(mac.Sum(nil))
	}
	return strings.NewReplacer(signatureMark, signature, "{timestamp}", now)
}
