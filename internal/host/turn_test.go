package host

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

// say runs a turn of the owner's, with a script unless that is "".
func (h *testHost) say(t *testing.T, text, script string) *turn.Result {
	t.Helper()
	message := turn.FromOwner(text)
	if script != "" {
		var err error
		message.Model, err = turn.NewScript(parse(t, script))
		must(t, err)
	}
	result, err := h.Turn(t.Context(), message, turn.Delivery{})
	must(t, err)
	return result
}

func codesOf(result *turn.Result) string {
	var codes []string
	for _, problem := range result.Diagnostics {
		codes = append(codes, problem.Code)
	}
	return strings.Join(slices.Compact(codes), " ")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

const callA = `[{tool: "a"}, {text: "done"}]`

func saying(expression string) string {
	return tool(`return { content: [{ type: "text", text: String(` + expression + `) }] };`)
}

func TestTheTraceShowsWhatEachHandlerChanged(t *testing.T) {
	result := start(t, saying(`1`)+`
		api.on("before_agent_run", () => ({ outcome: "pass" }));
		api.on("message_sending", ({ content }) => ({ content }), { priority: 1 });
		api.on("message_sending", ({ content }) => ({ content: content + "!" }));`).say(t, "hello", "")
	equal(t, jsonedit.From(result.Hooks).String(), `[{"name":"before_agent_run","pluginId":"p","answer":{"outcome":"pass"}},`+
		`{"name":"message_sending","pluginId":"p","answer":{"content":"hello"}},`+
		`{"name":"message_sending","pluginId":"p","answer":{"content":"hello!"},"changed":{"content":"hello!"}}]`)
	equal(t, strings.Join(result.Replies, "|"), "hello!")
}

func TestATurnThatCannotEndWellSaysWhy(t *testing.T) {
	for name, c := range map[string]struct{ register, script, codes, reply string }{
		"script runs out":  {"", `[{tool: "a"}]`, "script-exhausted", "The model did not answer."},
		"endless tools":    {"", "[" + strings.Repeat(`{tool: "a"},`, maxModelRequests+1) + "]", "too-many-requests", "The model did not answer."},
		"lasting 500":      {"", `[{status: 500}, {status: 503}, {status: 429}, {text: "late"}]`, "model-retried model-failed", "The model did not answer."},
		"hook hangs":       {`api.on("before_prompt_build", () => new Promise(() => {}), { timeoutMs: 5 });`, callA, "hook-timeout", "done"},
		"gate hangs":       {`api.on("before_agent_run", () => new Promise(() => {}), { timeoutMs: 5 });`, callA, "hook-timeout", "Blocked by a hook that failed."},
		"endless revising": {`api.on("before_agent_finalize", () => ({ action: "revise", reason: "r" }));`, `[{text: "1"}, {text: "2"}, {text: "3"}, {text: "4"}]`, "", "4"},
		"unknown tool":     {"", `[{tool: "b"}, {text: "done"}]`, "unknown-tool", "done"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := start(t, saying(`1`)+c.register)
			result := h.say(t, "hello", c.script)
			equal(t, codesOf(result), c.codes)
			equal(t, strings.Join(result.Replies, "|"), c.reply)
			equal(t, strings.Join(h.say(t, "/new", "").Replies, "|"), "Started a new session.")
		})
	}
}

// stoppingModel stops the turn as it gives an answer.
type stoppingModel struct {
	*turn.Script
	stop func()
}

func (m stoppingModel) Complete(ctx context.Context, request *turn.Request) (value, error) {
	defer m.stop()
	return m.Script.Complete(ctx, request)
}

func TestAStoppedTurnAsksTheModelNoMore(t *testing.T) {
	script, err := turn.NewScript(parse(t, `[{tool: "a"}, {text: "done"}]`))
	must(t, err)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	message := turn.FromOwner("hello")
	message.Model = stoppingModel{script, stop}
	_, _ = start(t, saying(`1`)).Turn(ctx, message, turn.Delivery{})
	equal(t, script.Unused(), 1)
}

func TestAnIllFormedScriptIsRefused(t *testing.T) {
	for _, script := range []string{`"text"`, `[{}]`, `[{txt: "a"}]`, `[{args: {}}]`, `[{status: 200}]`, `[{tools: [{}]}]`} {
		if _, err := turn.NewScript(parse(t, script)); err == nil || diag.From(err, "").Code != "invalid-script" {
			t.Errorf("%s gave %v", script, err)
		}
	}
}

func TestTheCopiesShareGlobalsAndNoModule(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {}, "contracts": {"tools": ["a"]}}`,
		"package.json":         `{"type": "module", "openclaw": {"extensions": ["./index.js"]}}`,
		"state.js":             `export const state = {};`,
		"index.js": `import { state } from "./state.js";
			export default (api) => {
				globalThis.modes = [...globalThis.modes ?? [], api.registrationMode];
				api.registerService({ id: "s", start() { state.started = globalThis.started = true } });
				api.registerCommand({ name: "c", description: "d", handler: async () => ({ text: [(await import("./state.js")).state.started, globalThis.modes].join() }) });
				` + saying(`[api.registrationMode, state.started, globalThis.started]`) + `}`,
	})
	opened, err := project.OpenLoadable(project.Options{Root: root, Engine: engine.Options{Engine: enginetest.Engine()}})
	must(t, err)
	h := startProject(t, opened)
	h.StartUp(t.Context(), Startup{})
	equal(t, h.say(t, "/c", "").Replies[0], "true,full")
	equal(t, turn.TextOf(h.say(t, "hello", callA).ToolCalls[0].Result), "discovery,,true")
	equal(t, h.say(t, "/c", "").Replies[0], "true,full,discovery")
}

func TestAToolThatDiscoveryLacksComesFromToolDiscovery(t *testing.T) {
	h := start(t, `if (api.registrationMode === "discovery") return;`+saying(`api.registrationMode`))
	equal(t, turn.TextOf(h.say(t, "hello", callA).ToolCalls[0].Result), "tool-discovery")
}

func TestAFailureOfTheSecondCopyIsReported(t *testing.T) {
	result := start(t, `if (api.registrationMode !== "full") throw new Error("no");`+saying(`1`)).say(t, "hello", "")
	if !result.Failed() || !strings.Contains(result.Diagnostics[0].Message, "discovery mode") {
		t.Errorf("got %v", result.Diagnostics)
	}
}

func TestNewEndsTheHistory(t *testing.T) {
	h := start(t, `api.on("before_prompt_build", ({ prompt, messages }) => ({ systemPrompt: prompt + messages.length }));`)
	for _, each := range [][2]string{{"a", "a0"}, {"b", "b2"}, {"/new c", "c0"}, {"/other", "/other2"}} {
		system, _, _ := strings.Cut(h.say(t, each[0], "").Requests[0].System, "\n")
		equal(t, system, each[1])
	}
}

func TestOnlyAMessageOpensASession(t *testing.T) {
	h := start(t, saying(`1`)+`for (const hook of ["session_start", "session_end"]) api.on(hook, () => {});`)
	_, err := h.CallNamed(t.Context(), "a", ToolCall{})
	must(t, err)
	equal(t, jsonedit.From(h.say(t, "/new", "").Hooks).String(), `[{"name":"session_start","pluginId":"p","answer":null}]`)
	equal(t, len(h.say(t, "hello", "").Hooks), 0)
}

func TestOnlyADirectCallIsCoerced(t *testing.T) {
	h := start(t, `api.registerTool({ name: "a", parameters: { type: "object", properties: { n: { type: "integer" } } }, execute: (id, params) => params });`)
	equal(t, codesOf(h.say(t, "hello", `[{tool: "a", args: {n: "5"}}, {text: "done"}]`)), InvalidArguments)
	result, err := h.CallNamed(t.Context(), "a", ToolCall{Args: parse(t, `{n: "5"}`)})
	must(t, err)
	equal(t, result.String(), `{"n":5}`)
}

func TestAHandlerOfReplyDispatchRepliesItself(t *testing.T) {
	result := start(t, `api.on("reply_dispatch", ({ ctx }, { dispatcher }) => ({ handled: dispatcher.sendFinalReply({ text: ctx.Body + "?" }) }));`).say(t, "hello", "")
	equal(t, strings.Join(result.Replies, "|"), "hello?")
	equal(t, len(result.Requests), 0)
}

func TestAFailedDeliveryReachesMessageSent(t *testing.T) {
	h := start(t, `api.on("message_sent", ({ success, error }) => [success, error]);`)
	result, err := h.Turn(t.Context(), turn.FromOwner("hello"), turn.Delivery{Deliver: func(context.Context, turn.Reply) (string, error) { return "", errors.New("down") }})
	must(t, err)
	equal(t, result.Hooks[0].Answer.String()+codesOf(result), `[false,"down"]delivery-failed`)
}

func TestAContextEngineNeedsDurableTurns(t *testing.T) {
	for members, want := range map[string]string{
		`info: { id: "p", name: "P" }`: "context-engine-unused",
		`info: { id: "p", name: "P", transcriptSemantics: { currentTurnFence: "before-current-turn-entry-v1", turnAdvancementIdempotency: "atomic-idempotent-v1" } }`: "",
	} {
		root := enginetest.Folder(t, map[string]string{
			"openclaw.plugin.json": `{"id": "p", "kind": "context-engine", "configSchema": {}}`,
			"index.js": `export default (api) => api.registerContextEngine("p", () => ({ ` + members + `, commitTurn() {}, ingest() {}, compact() {},
				assemble: ({ messages, availableTools }) => ({ messages, systemPromptAddition: "tools: " + availableTools.size }) }))`,
		})
		opened, err := project.OpenLoadable(project.Options{Root: root, Engine: engine.Options{Engine: enginetest.Engine()}})
		must(t, err)
		result := startProject(t, opened).say(t, "hello", "")
		equal(t, codesOf(result), want)
		equal(t, strings.Contains(result.Requests[0].System, "tools: 0"), want == "")
	}
}

func TestSecretRefsAreResolvedAtDeclaredPaths(t *testing.T) {
	t.Setenv("P_KEY", "s3cret")
	root := enginetest.Folder(t, map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {}, "contracts": {"tools": ["a"]}, "configContracts": {"secretInputs": {"paths": [{"path": "keys.*"}]}}}`,
		"index.js":             `export default (api) => {` + tool(`return api.pluginConfig`) + `}`,
	})
	open := func(config string) *project.Project {
		opened, err := project.OpenLoadable(project.Options{Root: root, Config: parse(t, config), Engine: engine.Options{Engine: enginetest.Engine()}})
		must(t, err)
		return opened
	}
	startProject(t, open(`{keys: [{source: "env", provider: "default", id: "P_KEY"}, "$P_KEY", "plain"], other: "$P_KEY"}`)).
		want(t, `{"keys":["s3cret","s3cret","plain"],"other":"$P_KEY"}`)
	if _, err := Start(t.Context(), open(`{keys: ["$P_ABSENT"]}`), Options{}); err == nil || !strings.Contains(err.Error(), "config.keys.0: P_ABSENT has no value") {
		t.Errorf("got %v", err)
	}
}
