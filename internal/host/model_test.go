package host

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
)

// mockModel answers with what it was sent. The name of the model asks for a fault.
func mockModel(w http.ResponseWriter, r *http.Request) {
	data, _ := io.ReadAll(r.Body)
	body := new(jsonedit.Value)
	_ = body.UnmarshalJSON(data)
	w.Header().Set("Content-Type", "text/event-stream")
	choice := object{"finish_reason": "stop", "delta": object{"content": fmt.Sprint(
		r.Header.Get("Authorization"), "|", r.Header.Get("X-Own"), "|", body.Get("model").Text(), "|", body.Get("own").Text(), "|", body.Get("temperature").Number())}}
	switch body.Get("model").Text() {
	case "cut":
		delete(choice, "finish_reason")
	case "refused":
		http.Error(w, "bad key "+r.Header.Get("Authorization")[len("Bearer "):], http.StatusUnauthorized)
		return
	}
	fmt.Fprintf(w, "data: %s\n\n", jsonedit.From(object{"choices": []object{choice}}))
}

// startProvider runs a provider p with some more members, and registers what else is given.
func startProvider(t *testing.T, model, members, more string) *Host {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(mockModel))
	t.Cleanup(server.Close)
	root := enginetest.Folder(t, map[string]string{
		"openclaw.plugin.json": `{"id": "p", "configSchema": {}, "providers": ["p"], "setup": {"providers": [{"id": "p", "envVars": ["P_KEY"]}]}}`,
		"index.js": `import { createAssistantMessageEventStream as newStream } from "openclaw/plugin-sdk/llm";
			export default (api) => { api.registerProvider({ id: "p", label: "P", auth: [], catalog: { run: (ctx) => ({ provider: {
				baseUrl: "` + server.URL + `", api: "openai-completions", apiKey: ctx.resolveProviderApiKey().apiKey, timeoutSeconds: ` + map[bool]string{true: "0.05", false: "60"}[model == "silent"] + `,
				models: [{ id: "m" }, { id: "cut" }, { id: "refused" }, { id: "silent" }, { id: "other", api: "anthropic-messages" }] } }) }, ` + members + ` }); ` + more + ` }`,
	})
	opened, err := project.OpenLoadable(project.Options{Root: root, Engine: engine.Options{Engine: enginetest.Engine()}})
	must(t, err)
	h, err := Start(t.Context(), opened, Options{Model: "p/" + model, ResolveModel: Providers{}.Resolve})
	must(t, err)
	t.Cleanup(h.Close)
	return h
}

func say(t *testing.T, h *Host, text string) *turn.Result {
	t.Helper()
	result, err := h.Turn(t.Context(), turn.FromOwner(text), turn.Delivery{})
	must(t, err)
	return result
}

const passingWrapper = `wrapStreamFn: (ctx) => (...args) => ctx.streamFn(...args)`

func TestProviderModels(t *testing.T) {
	for _, c := range []struct{ name, key, model, members, want string }{
		{"the host's transport", "key-0123456789", "m", ``, "Bearer key-0123456789||m||0"},
		{"a wrapper", "k", "m", `prepareRuntimeAuth: ({ apiKey }) => ({ apiKey: apiKey + "2" }), prepareExtraParams: () => ({ temperature: 0.5 }),
			wrapStreamFn: (ctx) => (model, context, options) => ctx.streamFn(model, context, { ...options, headers: { "x-own": "h" }, onPayload(body) { body.own = "b"; } })`, "Bearer k2|h|m|b|0.5"},
		{"a dynamic model", "k", "new", `resolveDynamicModel: (ctx) => ({ ...ctx.modelRegistry.find("p", "m"), id: ctx.modelId })`, "Bearer k||new||0"},
		{"its own stream", "k", "other", passingWrapper + `, createStreamFn: () => (model, context, { apiKey }) => {
			const stream = newStream();
			setTimeout(() => stream.push({ type: "done", message: { role: "assistant", stopReason: "stop", content: [{ type: "text", text: model.api + " " + apiKey }] } }));
			return stream; }`, "anthropic-messages k"},
		{"another API", "k", "other", ``, "unsupported-model-api: p/other uses the API anthropic-messages"},
		{"another API behind a wrapper", "k", "other", passingWrapper, "unsupported-model-api: p/other uses the API anthropic-messages"},
		{"a cut stream", "k", "cut", passingWrapper, "was cut before the answer was complete"},
		{"a refusal that quotes the key", "key-0123456789", "refused", ``, "status 401: bad key [redacted]"},
		{"a stream that throws", "k", "m", `createStreamFn: () => () => { throw new Error("no line"); }`, "the stream of p/m failed: no line"},
		{"a stream with no message", "k", "m", `createStreamFn: () => () => { const stream = newStream(); stream.end(); return stream; }`, `ended without a "done" event`},
		{"a silent stream", "k", "silent", `createStreamFn: () => newStream`, "model-timeout: p/silent sent nothing for 50ms"},
		{"no key", "", "m", ``, "missing-credential: there is no key for p"},
		{"an unknown model", "k", "absent", ``, "unknown-model: the provider p has no model absent"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Setenv("P_KEY", c.key)
			result := say(t, startProvider(t, c.model, c.members, ""), "hi")
			got := strings.Join(result.Replies, "\n")
			for _, problem := range result.Diagnostics {
				got += "\n" + problem.Code + ": " + problem.Message
			}
			if !strings.Contains(got, c.want) {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestProviderHooksRunInTheHostsOrder(t *testing.T) {
	t.Setenv("P_KEY", "k")
	order := strings.Fields(`normalizeResolvedModel prepareRuntimeAuth normalizeToolSchemas inspectToolSchemas resolveReasoningOutputMode resolveSystemPromptContribution
		transformSystemPrompt buildReplayPolicy prepareExtraParams createStreamFn wrapStreamFn sanitizeReplayHistory validateReplayTurns`)
	members := strings.Join(order, "() {}, ") + `() {}, prepareRuntimeAuth: () => ({ apiKey: "exchanged" }),
		resolveSystemPromptContribution: () => ({ stablePrefix: "first" }), transformSystemPrompt: (ctx) => ctx.systemPrompt.toUpperCase()`
	result := say(t, startProvider(t, "m", members, ""), "hi")
	var got []string
	for _, hook := range result.Hooks {
		got = append(got, hook.Name)
	}
	if !slices.Equal(got, order) || !strings.HasPrefix(result.Requests[0].System, "FIRST\n") || strings.Contains(jsonedit.From(result.Hooks).String(), "exchanged") {
		t.Errorf("got %s", jsonedit.From(result))
	}
}

func TestPluginsAskTheSameModel(t *testing.T) {
	t.Setenv("P_KEY", "k")
	h := startProvider(t, "m", "", `api.registerCommand({ name: "ask", description: "Asks.", async handler() {
		const { llm, subagent } = api.runtime, sessionKey = "agent:main:subagent:1", messages = [{ role: "user", content: "q" }];
		const direct = await llm.complete({ messages, temperature: 1 });
		const refused = await llm.complete({ messages, model: "p/other" }).catch((error) => error.message);
		const { status } = await subagent.waitForRun(await subagent.run({ sessionKey, message: "q" }));
		const last = (await subagent.getSessionMessages({ sessionKey, limit: 1 })).messages[0].content[0].text;
		await subagent.deleteSession({ sessionKey });
		return { text: [direct.text, direct.model, refused, status, last, (await subagent.getSessionMessages({ sessionKey })).messages.length].join("\n") };
	} })`)
	want := "Bearer k||m||1\nm\np may not choose a model without plugins.entries.p.llm.allowModelOverride\nok\nBearer k||m||0\n0"
	if result := say(t, h, "/ask"); !slices.Equal(result.Replies, []string{want}) {
		t.Errorf("got %s", jsonedit.From(result))
	}
}
