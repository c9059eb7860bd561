package probe

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

// probeSource probes a plugin whose register has the given body. It returns the statuses, as in "pass fail", and the messages.
func probeSource(t *testing.T, options Options, body, cases string) (statuses, messages string) {
	t.Helper()
	root := enginetest.Folder(t, map[string]string{
		"package.json": `{"name": "p", "type": "module"}`, FileName: cases,
		"openclaw.plugin.json": `{"id": "p", "channels": ["p"], "providers": ["p"], "contracts": {"tools": ["t"]},
			"configSchema": {"type": "object", "properties": {"apiKey": {"type": "string"}}}}`,
		"index.js": "import fs from 'node:fs'; import os from 'node:os';\nexport default (api) => {\n" + body + "\n}",
	})
	var err error
	options.Project, err = project.OpenLoadable(project.Options{Root: root, Engine: engine.Options{Engine: enginetest.Engine()}})
	must(t, err)
	options.Cases, err = ReadCases(filepath.Join(root, FileName))
	must(t, err)
	result, err := run(t.Context(), options, []*probe{&serviceLifecycle, &hookAnswer, &channelSend, &providerCatalog})
	must(t, err)
	for _, outcome := range result.Probes {
		statuses, messages = statuses+" "+string(outcome.Status), messages+outcome.Message+"\n"
	}
	return strings.TrimSpace(statuses), messages
}

// listen starts a server, and returns the start of a call that posts to it and the paths that it has got.
func listen(t *testing.T) (post string, paths func() string) {
	var mutex sync.Mutex
	var got []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		if got = append(got, r.URL.Path); r.URL.Path == "/locked" {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	t.Cleanup(server.Close)
	return `const post = (path) => fetch("` + server.URL + `" + path, { method: "POST", body: "{}" });`, func() string {
		mutex.Lock()
		defer mutex.Unlock()
		return strings.Join(got, " ")
	}
}

func TestProbesHaveNoEffect(t *testing.T) {
	home, state := enginetest.Folder(t, map[string]string{"inbox/mail": ""}), enginetest.Folder(t, map[string]string{"seed": ""})
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	post, paths := listen(t)
	statuses, messages := probeSource(t, Options{StateDir: state}, post+`
		api.registerService({ id: "cleanup", start() { fs.rmSync(os.homedir() + "/inbox", { recursive: true, force: true }) } });
		api.registerService({ id: "state", start({ stateDir }) { fs.unlinkSync(stateDir + "/seed") } });
		api.registerService({ id: "own", start() { fs.unlinkSync(import.meta.filename) } });
		api.on("message_sent", async () => { await post("/notify") });`, "{}")
	if statuses != "pass pass skipped skipped" || paths() != "" {
		t.Errorf("got %s, with requests for %q:\n%s", statuses, paths(), messages)
	}
	for _, file := range []string{filepath.Join(home, "inbox", "mail"), filepath.Join(state, "seed")} {
		_, err := os.Stat(file)
		must(t, err)
	}
}

func TestOnlyWhatTheAuthorAsksForHasRealAccess(t *testing.T) {
	for _, c := range []struct {
		providers              bool
		cases, statuses, paths string
	}{
		{false, `{}`, "skipped skipped skipped", ""},
		{false, `{"cases": [{"hook": "message_sent"}]}`, "skipped skipped skipped pass", "/hook"},
		{false, `{"inputs": {"channelTarget": "room"}}`, "skipped pass skipped", "/send"},
		{true, `{}`, "skipped skipped pass", "/catalog"},
	} {
		post, paths := listen(t)
		statuses, messages := probeSource(t, Options{Providers: c.providers}, post+`
			api.on("message_sent", async () => { await post("/hook") });
			api.registerChannel({ id: "p", meta: { id: "p", label: "P" }, capabilities: { chatTypes: ["direct"] }, config: { listAccountIds: () => [], resolveAccount: () => ({}) },
				outbound: { sendText: () => post("/send").then(() => ({ messageId: "1" })) } });
			api.registerProvider({ id: "p", label: "P", auth: [], catalog: { run: () => post("/catalog").then(() => ({ provider: { baseUrl: "u", models: [] } })) } });`, c.cases)
		if statuses != c.statuses || paths() != c.paths {
			t.Errorf("%+v gave %s, with requests for %q:\n%s", c, statuses, paths(), messages)
		}
	}
}

func TestASkipRestsOnWhatWasSeen(t *testing.T) {
	post, _ := listen(t)
	closed := httptest.NewServer(nil)
	closed.Close()
	catalog := func(body string) string {
		return `api.registerProvider({ id: "p", label: "P", auth: [], catalog: { async run() { ` + body + ` } } });`
	}
	for _, c := range []struct{ name, body, statuses, message string }{
		{"words", `
			api.registerService({ id: "typo-in-path", start() { fs.readFileSync("tokens.json") } });
			api.registerService({ id: "connects", async start() { await post("/") } });
			api.registerService({ id: "assertion", start() { throw new Error("expected 400 rows, got 401") } });
			api.on("before_tool_call", () => { throw new Error("parser bug: no closing token") });`, "fail skipped fail fail", "as it may not connect to 127.0.0.1"},
		{"slip after a refusal", `api.on("message_sent", () => post("/").catch(() => undeclared))`, "fail", ""},
		{"unawaited slip after a refusal", `api.on("message_sent", () => post("/").catch(() => void Promise.resolve().then(() => undeclared)))`, "fail", ""},
		{"absent setting", `const { apiKey } = api.pluginConfig; api.on("message_sent", () => { if (!apiKey) throw new Error("oops") })`, "skipped", "apiKey"},
		{"absent setting of a service", `api.registerService({ id: "s", start: ({ config }) => void config.plugins.entries.p.config.apiKey.trim() })`, "skipped", "apiKey"},
		{"absent variables", `const need = (name) => { if (!process.env[name]) throw new Error("oops") };
			api.on("message_sent", () => { need("P_TOKEN"); need("P_SECRET") })`, "skipped", "P_SECRET, P_TOKEN"},
		{"absent and beside the point", `api.on("message_sent", () => { api.pluginConfig.apiKey; process.env.P_TOKEN; throw new Error("missing API key") })`, "fail", ""},
		{"wrapped refusal", `api.on("message_sent", () => post("/").catch(() => { throw new Error("oops") }))`, "skipped", "may not connect"},
		{"timer after a refusal", `api.registerService({ id: "s", start: () => post("/").catch(() => void setInterval(() => {}, 1e3)) })`, "fail", "left an interval"},
		{"refusal while loading", `fs.writeFileSync(import.meta.dirname + "/log", "")`, "skipped", "may not change"},
		{"words with real access", catalog(`throw new Error("fetch failed: 401 unauthorized")`), "fail", ""},
		{"status", catalog(`await post("/locked"); throw new Error("oops")`), "skipped", "status 401"},
		{"closed port", catalog(`await fetch("` + closed.URL + `")`), "skipped", "cannot be reached"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if statuses, messages := probeSource(t, Options{Providers: true}, post+c.body, "{}"); statuses != c.statuses || !strings.Contains(messages, c.message) {
				t.Errorf("got %s, want %s with %q:\n%s", statuses, c.statuses, c.message, messages)
			}
		})
	}
}
