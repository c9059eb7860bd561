package network_test

import (
	"os"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func running(t *testing.T) engine.Options {
	return engine.Options{Live: &engine.LiveOptions{}, Env: enginetest.Servers(t)}
}

func TestRequestsBehaveAsOnNode(t *testing.T) {
	enginetest.ProbesWith(t, "testdata/probes", running(t), "*")
}

func TestUndiciConnectsWhereItsDispatcherSays(t *testing.T) {
	options := running(t)
	options.Root = enginetest.Folder(t, map[string]string{
		"node_modules/undici/index.js": "throw new Error('needs sockets')",
		"index.mjs": `import undici, { Agent, fetch, ProxyAgent } from "undici";
			const { SERVER, CLOSED } = process.env, url = SERVER.replace("127.0.0.1", "pinned.invalid") + "/echo";
			const pinned = (lookup) => fetch(url, { dispatcher: new Agent({ connect: { lookup } }) });
			export default Promise.all([
				pinned((name, options, done) => done(null, "127.0.0.1", 4)).then((response) => response.status),
				pinned((name, options, done) => done(new Error("blocked"))).catch((error) => error.cause.message),
				undici.fetch(CLOSED + "/echo", { dispatcher: new ProxyAgent(SERVER) }).then((response) => response.status),
			]);`,
	})
	if got := enginetest.Run(t, options, "index.mjs"); got.Value.String() != `[200,"blocked",200]` {
		t.Errorf("got %s, %v", got.Value, got.Failure)
	}
}

func TestAProxyIsGivenThePathAsItWasWritten(t *testing.T) {
	options := running(t)
	options.Root = enginetest.Folder(t, map[string]string{
		"node_modules/undici/index.js": "",
		"index.mjs": `import { fetch, ProxyAgent } from "undici";
			const { SERVER, CLOSED } = process.env;
			export default fetch(CLOSED + "/a%2Fb|c?d=|", { dispatcher: new ProxyAgent(SERVER), headers: { "tell-target": "yes" } }).then((response) => response.text());`,
	})
	if got := enginetest.Run(t, options, "index.mjs"); got.Value.Text() != options.Env["CLOSED"]+"/a%2Fb|c?d=|" {
		t.Errorf("got %s, %v", got.Value, got.Failure)
	}
}

func TestHeadersCanBeBuiltOnURLSearchParams(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{"index.mjs": `import http from "node:http";
		class Fields extends URLSearchParams {
			*entries() { for (const name of this.keys()) yield [name, this.getAll(name).join()]; }
		}
		export default [...new Fields("a=1&b=2").entries(), ...["x-a", "x a"].map((name) => { try { return http.validateHeaderName(name) } catch (e) { return e.code } })];`})
	if got := enginetest.Run(t, engine.Options{Root: root}, "index.mjs"); got.Value.String() != `[["a","1"],["b","2"],null,"ERR_INVALID_HTTP_TOKEN"]` {
		t.Errorf("got %s, %v", got.Value, got.Failure)
	}
}

func TestWhatNeedsNodeFailsAtOnce(t *testing.T) {
	options := running(t)
	for code, named := range map[string]string{
		`require("net").connect(port, "127.0.0.1")`:                                                              "a socket to connect to 127.0.0.1",
		`require("http").createServer().listen(0, "127.0.0.1")`:                                                  "a socket to listen on",
		`new WebSocket("ws://127.0.0.1:" + port)`:                                                                "WebSocket",
		`require("child_process").exec("true secret")`:                                                           "a way to run true;",
		`new (require("worker_threads").Worker)("./w.js")`:                                                       "a way to start a worker",
		`fetch(process.env.SERVER + "//a|b").catch((e) => { throw e.cause })`:                                    "starts with //",
		`require("./addon.node")`:                                                                                "native addon",
		`fetch(process.env.SERVER + "/brotli").then((r) => r.text()).catch((e) => { throw e.cause })`:            "compressed with br",
		`fetch(process.env.SERVER, { dispatcher: {} })`:                                                          "a dispatcher",
		`new Promise((_, reject) => require("http").get(process.env.SERVER, { agent: {} }).on("error", reject))`: "an agent",
	} {
		options.Root = enginetest.Folder(t, map[string]string{"addon.node": "", "index.cjs": `const { port } = new URL(process.env.SERVER);
			module.exports = (async () => ` + code + `)().then(() => "no failure", (error) => error.message);`})
		got := enginetest.Run(t, options, "index.cjs")
		if message := got.Value.String(); !strings.Contains(message, named) || !strings.Contains(message, "--engine node") {
			t.Errorf("%s: got %s, %v", code, message, got.Failure)
		}
	}
}
