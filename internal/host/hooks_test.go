package host

import (
	"fmt"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/host/hooks"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

// The recording is made from OpenClaw's own runner by `make parity ARGS="-record -run TestHookRunner"`.
func TestHooksRunAsTheHostsRunnerDoes(t *testing.T) {
	recording, err := jsonedit.ReadFile("../../testdata/hooks/recorded.json", jsonedit.JSON5)
	must(t, err)
	var register strings.Builder
	for _, hook := range hooks.Names() {
		// Registered last to first, so that only the priorities give the order.
		for _, i := range []int{1, 0} {
			fmt.Fprintf(&register, `api.on(%q, (event, { sources, saw }) => (%d && saw(event), new Function("event", '"use strict"; return ' + sources[%[2]d])(event)), { priority: -%[2]d });`, hook, i)
		}
	}
	h := start(t, `globalThis.fail = () => { throw new Error("failed") };`+register.String())
	if recorded := recording.Root.Get("hooks").Len(); recorded != len(hooks.Table) {
		t.Errorf("the host has %d hooks, and the table %d", recorded, len(hooks.Table))
	}
	for name, recorded := range recording.Root.Get("hooks").Members() {
		hook := hooks.Table[name]
		rules := jsonedit.From(object{"timeoutMs": hook.Timeout.Milliseconds(), "seesConversation": release.Latest().Has(release.ConversationHooks, name), "shapesPrompt": release.Latest().Has(release.PromptHooks, name)})
		if !jsonedit.Equal(rules, recorded.Get("rules")) {
			t.Errorf("%s: got %s, want %s", name, rules, recorded.Get("rules"))
		}
		for _, want := range recorded.Get("cases").Items() {
			got := jsonedit.NewObject().Set("handlers", want.Get("handlers"))
			saw := engine.Listener(func(args []value) { got.Set("secondSaw", args[0]) })
			fired := h.Fire(t.Context(), Firing{Hook: name, Event: recording.Root.Get("event"), Context: object{"sources": want.Get("handlers"), "saw": saw}})
			for _, evaluation := range fired.Result.Items() {
				// The wording of a thrown error is the engine's.
				evaluation.Set("error", nil)
			}
			if got.Set("result", fired.Result); fired.Failure != nil {
				got.Set("failedClosed", jsonedit.NewBool(true))
			}
			if !jsonedit.Equal(got, want) {
				t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
			}
		}
	}
}

func TestALateHandlerIsPassedOver(t *testing.T) {
	fired := start(t, `api.on("resolve_exec_env", () => new Promise(() => {}), { timeoutMs: 10 }); api.on("resolve_exec_env", () => ({ A: "1" }));`).
		Fire(t.Context(), Firing{Hook: "resolve_exec_env"})
	if fired.Handlers[0].Status != Failed || fired.Result.String() != `{"A":"1"}` {
		t.Errorf("got %s after %+v", fired.Result, fired.Handlers[0])
	}
}

func TestObserversOverlap(t *testing.T) {
	fired := start(t, `let go; api.on("message_received", () => new Promise((resolve) => go = resolve)); api.on("message_received", () => go());`).
		Fire(t.Context(), Firing{Hook: "message_received"})
	if fired.Handlers[0].Status != Ran || fired.Handlers[1].Status != Ran {
		t.Errorf("got %+v and %+v", fired.Handlers[0], fired.Handlers[1])
	}
}

func TestOnlyAPromptHookHasAnInvocationAndItExpires(t *testing.T) {
	h := start(t, `let kept;
		api.on("before_prompt_build", (event, { hookInvocation }) => void (kept = hookInvocation).assertActive());
		api.on("agent_turn_prepare", (event, context) => { try { kept.assertActive() } catch { return { prependContext: typeof context.hookInvocation } } });`)
	_, err := h.RunHook(t.Context(), "before_prompt_build", nil, nil)
	must(t, err)
	if fired, _ := h.RunHook(t.Context(), "agent_turn_prepare", nil, nil); fired.Result.Get("prependContext").Text() != "undefined" || len(h.reported) > 0 {
		t.Errorf("got %s, and %v", fired.Result, h.reported)
	}
}

func TestTheOperatorsTimeLimitsComeFirst(t *testing.T) {
	for settings, want := range map[string]string{`{}`: "3ms", `{timeoutMs: 2}`: "2ms", `{timeoutMs: 2, timeouts: {agent_end: 1}}`: "1ms"} {
		h := startWith(t, settings, `api.on("agent_end", () => new Promise(() => {}), { timeoutMs: 3 });`)
		if got := h.Fire(t.Context(), Firing{Hook: "agent_end"}).Handlers[0].Error; got == nil || !strings.HasSuffix(got.Message, "within "+want) {
			t.Errorf("with %s got %v", settings, got)
		}
	}
}

func TestPromptHooksAreDroppedWithoutPromptInjection(t *testing.T) {
	const hook = "heartbeat_prompt_contribution"
	h := startWith(t, `{allowPromptInjection: false}`, `api.on("`+hook+`", () => ({ appendContext: "a" }));`)
	fired, dropped := h.Fire(t.Context(), Firing{Hook: hook}), h.Dropped(hook)
	if fired.Result != nil || len(dropped) != 1 || !strings.Contains(dropped[0].Reason, "allowPromptInjection=false") {
		t.Errorf("got %s, and dropped %v", fired.Result, dropped)
	}
}

func TestObserversStartByPriority(t *testing.T) {
	h := start(t, `let started = 0; for (let i = 0; i < 20; i++) api.on("session_start", () => started++, { priority: i });`)
	for i, handler := range h.Fire(t.Context(), Firing{Hook: "session_start"}).Handlers {
		if handler.Answer.Number() != float64(i) {
			t.Errorf("handler %d started as number %s", i, handler.Answer)
		}
	}
}

func TestEveryHookHasASample(t *testing.T) {
	var register strings.Builder
	for _, hook := range hooks.Names() {
		fmt.Fprintf(&register, "api.on(%q, (...given) => given.every((part) => Object.keys(part).length > 0));", hook)
	}
	h := start(t, register.String())
	for _, hook := range hooks.Names() {
		firing, err := h.SampleFiring(hook, nil, nil)
		must(t, err)
		if handler := h.Fire(t.Context(), firing).Handlers[0]; !handler.Answer.IsTrue() {
			t.Errorf("%s: %+v", hook, handler)
		}
	}
}
