package gateway

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"openclaw/internal/host/registry"
)

func TestAFailingHandlerFailsItsRequestAlone(t *testing.T) {
	t.Parallel()
	s := serveWithin(t, 3*time.Second, Options{}, `export default (api) => {
		const route = (path, handler) => api.registerHttpRoute({ path, auth: "plugin", handler });
		route("/throw", () => { throw new Error("thrown"); });
		api.registerHttpRoute({ path: "/hang", auth: "plugin", handler: () => new Promise(() => {}) });
		api.registerHttpRoute({ path: "/mute", auth: "plugin", handler() {} });
		route("/stray", (req, res) => { Promise.reject(new Error("stray")); res.end("sent"); });
		api.registerGatewayMethod("p.mute", () => {});
		route("/fine", (req, res) => res.end("old"));
		route("/fine", (req, res) => res.end("fine"));
		route("/long", (req, res) => res.setHeader("content-length", "é".length).end("é"));
	}`)
	for path, line := range map[string]int{"/throw": 3, "/hang": 4, "/mute": 5} {
		expect(t, s.ask("GET", path, ""), "500 Internal Server Error")
		s.awaitLog(fmt.Sprintf("index.js:%d:", line))
	}
	expect(t, fmt.Sprint(s.connect().Call(t.Context(), "p.mute", nil)["error"]), "map[code:UNAVAILABLE message:the method p.mute returned and did not respond in 3s]")
	s.ask("GET", "/stray", "")
	s.awaitLog("index.js:6:")
	if response, err := s.open("GET", "/long", nil); err == nil {
		must(t, response.Body.Close())
	}
	s.awaitLog("longer than its Content-Length")
	expect(t, s.ask("GET", "/fine", ""), "200 fine")
}

func TestStoppingWaitsForDetachedWork(t *testing.T) {
	s := serve(t, Options{}, `import { runDetachedWebhookWork } from "openclaw/plugin-sdk/webhook-request-guards";
	export default (api) => {
		api.registerService({ id: "s", start() {}, stop: () => console.log("stop") });
		api.lifecycle.onDispose(() => console.log("dispose", api.lifecycle.signal.aborted));
		api.lifecycle.signal;
		api.registerHttpRoute({ path: "/hook", auth: "plugin", handler(req, res) {
			runDetachedWebhookWork(() => new Promise((resolve) => setTimeout(resolve, 200)).then(() => console.log("work")));
			res.end("ack");
		} });
	}`)
	expect(t, s.ask("POST", "/hook", ""), "200 ack")
	s.Close()
	expect(t, s.log.String(), "work\nstop\ndispose true\n")
}

func TestAnOpenStreamHoldsUpNoReload(t *testing.T) {
	s := serve(t, Options{}, `export default (api) => api.registerHttpRoute({ path: "/events", auth: "plugin", async handler(req, res) {
		res.write("first\n");
		await new Promise((resolve) => res.on("close", resolve));
		console.log("closed");
	} })`)
	response, err := s.open("GET", "/events", nil)
	must(t, err)
	line, _ := bufio.NewReader(response.Body).ReadString('\n')
	expect(t, line, "first\n")
	must(t, s.reload())
	expect(t, s.log.String(), "")
	must(t, response.Body.Close())
}

func TestARouteCanTakeTheConnection(t *testing.T) {
	s := serve(t, Options{}, `export default (api) => api.registerHttpRoute({ path: "/raw", auth: "gateway", handler: () => false, handleUpgrade(req, socket) {
		socket.write("HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: shout\r\n\r\n");
		socket.on("data", (data) => socket.end(data.toString().toUpperCase()));
	} })`)
	upgrade := []string{"Connection", "Upgrade", "Upgrade", "shout"}
	expect(t, s.ask("GET", "/raw", "", append(upgrade, "Authorization", "")...)[:3], "401")
	response, err := s.open("GET", "/raw", nil, upgrade...)
	must(t, err)
	defer func() { _ = response.Body.Close() }()
	_, err = io.WriteString(response.Body.(io.Writer), "hello")
	must(t, err)
	answer, _ := io.ReadAll(response.Body)
	expect(t, string(answer), "HELLO")
}

func TestSetUpServesRoutesAndStartsNoService(t *testing.T) {
	s := serve(t, Options{Mode: registry.SetupRuntime}, `export default (api) => {
		api.registerHttpRoute({ path: "/setup", auth: "plugin", handler: (req, res) => res.end(api.registrationMode) });
		api.registerService({ id: "s", start: () => console.log("started") });
	}`)
	expect(t, s.ask("GET", "/setup", ""), "200 setup-runtime")
	if log := s.log.String(); strings.Contains(log, "started") {
		t.Error(log)
	}
}

func TestAnEmitterIsRevokedWhenItsServiceFailsToStart(t *testing.T) {
	s := serve(t, Options{}, `export default (api) => {
		let events;
		api.registerService({ id: "s", start(context) { events = context.gatewayEvents; throw new Error("no"); } });
		api.registerGatewayMethod("p.emit", () => events.emit("news", {}, { scope: "operator.read" }));
	}`)
	expect(t, fmt.Sprint(s.connect().Call(t.Context(), "p.emit", nil)["error"]), "map[code:UNAVAILABLE message:Error: plugin service gateway event emitter is no longer active]")
}
