package gateway

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"openclaw/internal/diag"
)

const guarded = `export default (api) => {
	api.registerTool({ name: "a", parameters: { type: "object", properties: { n: { type: "number" } } }, execute: () => 1 });
	for (const [path, auth] of [["/private", "gateway"], ["/tab", "gateway"], ["/open", "plugin"]])
		api.registerHttpRoute({ path, auth, match: "prefix", handler: (req, res) => void res.end(path) });
	api.session.controls.registerControlUiDescriptor({ id: "t", label: "T", surface: "tab", path: "/tab" });
}`

func TestForeignRequestsAreRefused(t *testing.T) {
	s := serve(t, Options{}, guarded)
	for _, header := range [][]string{{"Origin", "https://example.test"}, {"Origin", "null"}, {"Origin", "http://127.0.0.1:1"}, {"Host", "example.test"}, {"Host", "localhost.example.test"}} {
		expect(t, s.ask("POST", "/tools/invoke", `{"tool": "a"}`, header...)[:3], "403")
		expect(t, s.ask("GET", "/private", "", header...)[:3], "403")
		expect(t, s.ask("GET", "/", "", append(header, "Upgrade", "websocket", "Connection", "Upgrade")...)[:3], "403")
		expect(t, s.ask("GET", "/open", "", header...), "200 /open")
	}
	expect(t, s.ask("GET", "/private", "", "Origin", s.URL()), "200 /private")
}

func TestNoSpellingOfAPathAvoidsTheToken(t *testing.T) {
	s := serve(t, Options{}, guarded)
	for _, path := range []string{"/PRIVATE/x", "/open/../private", "/open/%2e%2e/private", "/open/%252e%252e%252fprivate", `/open/..%5cprivate`, "/TOOLS/invoke/", "/open/../tools/%69nvoke"} {
		expect(t, s.ask("POST", path, `{"tool": "a"}`, "Authorization", "")[:3], "401")
	}
}

func TestACookieMustBeOursAndFresh(t *testing.T) {
	s := serve(t, Options{}, guarded)
	tab := s.gate.peek().Routes("/tab")[0]
	later := time.Now().Add(time.Hour).Unix()
	fresh := s.grant(tab, later)
	for value, want := range map[string]string{
		fresh: "200", s.grant(tab, time.Now().Unix()-1): "401", strings.Replace(fresh, strconv.FormatInt(later, 10), strconv.FormatInt(later+1, 10), 1): "401",
	} {
		expect(t, s.ask("GET", "/tab", "", "Authorization", "", "Cookie", (&http.Cookie{Name: s.cookieName(), Value: value}).String())[:3], want)
	}
}

func TestWrongArgumentsNameTheField(t *testing.T) {
	expect(t, serve(t, Options{}, guarded).call(`{"tool": "a", "args": {"n": "x"}}`),
		`400 {"error":{"type":"invalid_request","message":"invalid arguments for a: n: must be number"},"ok":false}`)
}

func TestABusyPortIsNamed(t *testing.T) {
	s := serve(t, Options{}, guarded)
	_, err := Listen(Options{Port: s.port})
	if err == nil || !strings.Contains(diag.From(err, "").Message, "port "+strconv.Itoa(s.port)) {
		t.Errorf("got %v", err)
	}
}
