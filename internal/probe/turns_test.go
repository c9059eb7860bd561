package probe

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

func TestMistakesThatTheHostShowsOnlyWhileRunning(t *testing.T) {
	t.Parallel()
	opened, err := project.OpenLoadable(project.Options{Root: "../../testdata/contracts/mistaken", AllowConversation: true, Engine: engine.Options{Engine: enginetest.Engine()}})
	must(t, err)
	result, err := Run(t.Context(), Options{Project: opened})
	must(t, err)
	failures := map[string]string{}
	for _, outcome := range result.Probes {
		if outcome.Status == Fail {
			failures[strings.TrimSpace(outcome.Name+" "+outcome.Subject)] = outcome.Message
		}
	}
	wanted := map[string][]string{
		"service-lifecycle late":           {"api.registerCommand does nothing"},
		"hook-answer before_message_write": {"synchronous"},
		"hook-answer agent_turn_prepare":   {"must be object"},
		"hook-answer gateway_start":        {"left an interval"},
		"turn-hook": {
			"synchronous", "assemble returned no list of messages", "agent_turn_prepare: the answer has the wrong form",
			"registerMemoryCapability is not called", "registerTrustedToolPolicy is not called", "before_prompt_build handler answers in the plugin's first copy",
		},
		"tool-in-turn full_only":         {"missing in a turn"},
		"tool-in-turn where":             {"api.resolvePath does nothing"},
		"turn-command content":           {"no text"},
		"channel-account-lifetime deaf":  {"did not stop"},
		"channel-account-lifetime leaky": {"left an interval"},
	}
	for name, texts := range wanted {
		for _, text := range texts {
			if !strings.Contains(failures[name], text) {
				t.Errorf("%s lacks %q: %s", name, text, failures[name])
			}
		}
	}
	if len(failures) != len(wanted) {
		t.Errorf("other probes failed too: %q", failures)
	}
}

const turnHelpers = `
	const tool = (name, execute, parameters = { type: "object" }) => api.registerTool({ name, parameters, execute });
	const withId = { type: "object", required: ["id"], properties: { id: { type: "string" } } }, ok = { content: [] };
	const service = (start) => api.registerService({ id: "s", start });
	const channel = (startAccount, more) => api.registerChannel({ id: "p", meta: { id: "p", label: "P" }, capabilities: { chatTypes: ["direct"] }, gateway: { startAccount },
		config: { listAccountIds: (cfg) => (cfg.channels?.p ? ["default"] : []), resolveAccount: (cfg) => cfg.channels.p, ...more } });
	const aborted = (signal) => new Promise((resolve) => signal.addEventListener("abort", resolve));
	let state;`

func TestMadeUpInputAloneFailsNothing(t *testing.T) {
	post, _ := listen(t)
	for _, c := range []struct{ name, probe, required, cases, body, statuses, message string }{
		{"unknown id", "tool-in-turn", "", "", `tool("a", (_, { id }) => ({})[id].name, withId)`, "skipped", "refused made-up arguments"},
		{"no data", "tool-in-turn", "", "", `tool("a", () => { throw new Error("log in first") })`, "skipped", "log in first"},
		{"slip with no arguments", "tool-in-turn", "", "", `tool("a", () => state.name)`, "fail", "TypeError"},
		{"absent key", "tool-in-turn", "", "", `tool("a", () => (api.pluginConfig.apiKey.trim(), ok))`, "skipped", "apiKey"},
		{"network", "tool-in-turn", "", "", `tool("a", () => post("/"))`, "skipped", "may not connect"},
		{"slip after another's network", "tool-in-turn", "", "", `tool("a", () => post("/")); tool("b", () => state.name)`, "skipped fail", ""},
		{"spoilt by another's network", "tool-in-turn", "", "", `const connect = async () => (state ??= { client: await post("/").catch(() => {}) }); for (const name of "ab") tool(name, async () => (await connect()).client.name)`, "skipped skipped", ""},
		{"endless retries", "tool-in-turn", "", "", `tool("a", () => post("/").catch(() => new Promise(() => {})))`, "skipped", "stopped waiting"},
		{"spoilt by another", "tool-in-turn", "", "", `tool("a", () => (state = ok)); tool("b", () => { if (state) throw new Error("closed"); return ok })`, "pass pass", ""},
		{"fails only once", "tool-in-turn", "", "", `tool("a", () => { if (globalThis.seen) return ok; globalThis.seen = true; throw new Error("try again") })`, "skipped", ""},
		{"client of a service", "tool-in-turn", "", "", `service(() => void (state = post)); tool("a", () => state("/"), withId)`, "fail", "as far as isolation allows"},
		{"factory that needs a service", "tool-in-turn", "", "", `service(() => void (state = ok)); api.registerTool(() => state && { name: "a", execute: () => ok }, { name: "a" })`, "fail", "missing in a turn"},
		{"each tool of a factory", "tool-in-turn", "", "", `api.registerTool(() => [{ name: "a", execute: () => ok }, { name: "b", execute: () => post("/") }], { names: ["a", "b"] })`, "pass skipped", ""},
		{"turn that a hook claims", "tool-in-turn", "", "", `api.on("before_dispatch", () => ({ handled: true })); tool("a", () => ok)`, "pass", ""},
		{"blocked", "tool-in-turn", "", "", `api.on("before_tool_call", () => ({ block: true })); tool("a", () => ok)`, "skipped", "stopped the call"},
		{"required setting", "tool-in-turn", `"apiKey"`, "", `tool("a", () => (api.pluginConfig.apiKey.trim(), ok))`, "pass", ""},
		{"required setting refused", "tool-in-turn", `"apiKey"`, "", `if (!api.pluginConfig.apiKey.startsWith("sk-")) throw new Error("bad key")`, "skipped", "made-up values for apiKey"},
		{"required setting of a case", "tool-in-turn", `"apiKey"`, `"cases": [{"tool": "a"}]`, `tool("a", () => ok)`, "pass fail", "give apiKey"},
		{"nothing without a key", "tool-in-turn", "", "", `if (api.pluginConfig.apiKey) tool("a", () => ok)`, "pass", ""},
		{"late timer", "tool-in-turn", "", "", `setTimeout(() => tool("b", () => ok))`, "fail", "api.registerTool does nothing"},
		{"once a session", "turn-hook", "", "", `service(() => {}); api.on("before_prompt_build", () => (state ? undefined : (state = { prependContext: "x" })))`, "pass", ""},
		{"shared state", "turn-hook", "", "", `service(() => void (globalThis.x = "x")); api.on("before_prompt_build", () => ({ prependContext: globalThis.x }))`, "pass", ""},
		{"memory of a service", "turn-hook", "", "", `service(() => void (state = ["x"])); api.registerMemoryPromptSupplement(() => state ?? [])`, "fail", "memory prompt has lines"},
		{"engine with no compact", "turn-hook", "", "", `api.registerContextEngine("p", () => ({ info: { id: "p", name: "P" }, ingest() {}, assemble() {} }))`, "fail", "lacks compact"},
		{"account refused", "channel-account-lifetime", "", "", `channel(() => { throw new Error("bad token") })`, "skipped", "refused a made-up account"},
		{"own account refused", "channel-account-lifetime", "", `"inputs": {"channels": {"p": {}}}`, `channel(() => { throw new Error("bad token") })`, "fail", "bad token"},
		{"account given up", "channel-account-lifetime", "", "", `channel(({ log }) => log.error("bad token"), { isConfigured: () => true })`, "skipped", "nothing running"},
		{"account offline", "channel-account-lifetime", "", "", `channel(() => post("/").catch(() => {}), { isConfigured: () => true })`, "skipped", "may not connect"},
		{"account that polls and returns", "channel-account-lifetime", "", "", `channel(() => void setInterval(() => {}, 1e3))`, "fail", "loop of restarts"},
		{"one interval for all accounts", "channel-account-lifetime", "", "", `channel(({ abortSignal }) => (state ??= setInterval(() => {}, 1e3), aborted(abortSignal)))`, "pass", ""},
		{"account that wants more", "channel-account-lifetime", "", "", `channel(({ account, abortSignal }) => account.room && aborted(abortSignal))`, "pass", ""},
		{"unhandled rejection", "turn-command", "", "", `api.registerCommand({ name: "c", description: "C", handler: () => (Promise.reject(new Error("lost")), { text: "ok" }) })`, "fail", "nothing waited for"},
		{"account with a switch", "channel-account-lifetime", "", "", `channel(({ abortSignal }) => aborted(abortSignal), { isConfigured: ({ room }) => Boolean(room) })`, "pass", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			root := enginetest.Folder(t, map[string]string{
				"package.json": `{"name": "p", "type": "module"}`, FileName: "{" + c.cases + "}",
				"openclaw.plugin.json": fmt.Sprintf(`{"id": "p", "kind": "context-engine", "channels": ["p"], "contracts": {"tools": ["a", "b"]},
					"channelConfigs": {"p": {"schema": {"type": "object", "properties": {"room": {"type": "string"}}}}},
					"configSchema": {"type": "object", "required": [%s], "properties": {"apiKey": {"type": "string"}}}}`, c.required),
				"index.js": "export default (api) => {\n" + post + turnHelpers + c.body + "\n}",
			})
			opened, err := project.OpenLoadable(project.Options{Root: root, AllowConversation: true, Engine: engine.Options{Engine: enginetest.Engine()}})
			must(t, err)
			cases, err := ReadCases(filepath.Join(root, FileName))
			must(t, err)
			result, err := run(t.Context(), Options{Project: opened, Cases: cases}, probeNamed(c.probe))
			must(t, err)
			var statuses []string
			messages := ""
			for _, outcome := range result.Probes {
				statuses, messages = append(statuses, string(outcome.Status)), messages+outcome.Message+"\n"
			}
			if strings.Join(statuses, " ") != c.statuses || !strings.Contains(messages, c.message) {
				t.Errorf("got %s, want %s with %q:\n%s", statuses, c.statuses, c.message, messages)
			}
		})
	}
}
