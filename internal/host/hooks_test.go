package host

import (
	"fmt"
	"strings"
	"testing"

	"openclaw/internal/host/registry"
)

func TestAnswersCombineByTheHooksRule(t *testing.T) {
	const never = `new Promise(() => {})`
	for name, c := range map[string]struct {
		hook             string
		answers          []string
		result, statuses string
	}{
		"false decides nothing": {"before_tool_call", []string{`{block: false, params: {a: 1}}`, `{block: true}`, `{}`}, `{params: {a: 1}, block: true}`, "ran ran skipped"},
		"approval freezes params": {"before_tool_call", []string{`{requireApproval: {}, params: {a: 1}}`, `{params: {a: 2}}`},
			`{params: {a: 1}, requireApproval: {pluginId: "p"}}`, "ran ran"},
		"fails closed":          {"before_install", []string{`{findings: [1]}`, `e.no.way`, `{}`}, ``, "ran failed skipped"},
		"findings add up":       {"before_install", []string{`{findings: [1]}`, `{findings: [2]}`}, `{findings: [1, 2]}`, "ran ran"},
		"null blocks a run":     {"before_agent_run", []string{`{outcome: "pass"}`, `null`, `{}`}, `{decision: {outcome: "block", reason: "before_agent_run returned an invalid decision"}, pluginId: "p"}`, "ran ran skipped"},
		"all see the original":  {"message_sending", []string{`{content: e.n + "a"}`, `{content: e.n + "b"}`}, `{content: "1b"}`, "ran ran"},
		"payload is threaded":   {"reply_payload_sending", []string{`{payload: e.payload + 1}`, `{payload: e.payload * 3}`}, `{payload: 6}`, "ran ran"},
		"first override wins":   {"before_model_resolve", []string{`{modelOverride: "a"}`, `{modelOverride: "b", providerOverride: "c"}`}, `{modelOverride: "a", providerOverride: "c"}`, "ran ran"},
		"context joins":         {"before_prompt_build", []string{`{prependContext: "a", toolsAllow: ["x*", "y"]}`, `{prependContext: "b", toolsAllow: ["x1", "z"]}`}, `{prependContext: "a\n\nb", toolsAllow: ["x1"]}`, "ran ran"},
		"revise beats continue": {"before_agent_finalize", []string{`{action: "revise", reason: "a"}`, `{action: "continue"}`, `{action: "revise", reason: "b"}`}, `{action: "revise", reason: "a\n\nb"}`, "ran ran ran"},
		"first claim":           {"reply_dispatch", []string{`{handled: false}`, `{handled: true}`, `{}`}, `{handled: true}`, "ran ran skipped"},
		"a promise is ignored":  {"tool_result_persist", []string{`Promise.resolve({message: 1})`, `{message: 2}`}, `{message: 2}`, "failed ran"},
		"a late one is passed":  {"resolve_exec_env", []string{never, `{A: "1"}`, `{A: "2", B: "3"}`}, `{A: "2", B: "3"}`, "failed ran ran"},
		"observers overlap":     {"message_received", []string{`new Promise((go) => globalThis.go = go)`, `new Promise((done) => setInterval(() => globalThis.go && done(go()), 1))`}, ``, "ran ran"},
		"evaluations are kept":  {"skill_proposal_evaluate", []string{`1`, `null`}, `[{evaluatorId: "p", pluginId: "p", status: "completed", result: 1}, {evaluatorId: "p", pluginId: "p", status: "skipped"}]`, "ran ran"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// Registered last to first, so that only the priorities give the order.
			register := ""
			for i, answer := range c.answers {
				register = fmt.Sprintf("api.on(%q, (e) => (%s), {priority: %d, timeoutMs: %d});", c.hook, answer, -i, map[bool]int{true: 10}[answer == never]) + register
			}
			fired := start(t, register).Fire(t.Context(), Firing{Hook: c.hook, Event: parse(t, `{n: 1, payload: 1}`)})
			var statuses []string
			for _, handler := range fired.Handlers {
				statuses = append(statuses, string(handler.Status))
			}
			if c.result == "" && fired.Result != nil || c.result != "" && fired.Result.String() != parse(t, c.result).String() || strings.Join(statuses, " ") != c.statuses {
				t.Errorf("got %s after %v", fired.Result, statuses)
			}
		})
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
	for _, hook := range registry.TypedHooks() {
		fmt.Fprintf(&register, "api.on(%q, (...given) => given.every((part) => Object.keys(part).length > 0));", hook)
	}
	h := start(t, register.String())
	for _, hook := range registry.TypedHooks() {
		firing, err := h.SampleFiring(hook, nil, nil)
		must(t, err)
		if handler := h.Fire(t.Context(), firing).Handlers[0]; !handler.Answer.IsTrue() {
			t.Errorf("%s: %+v", hook, handler)
		}
	}
}

func TestEveryHookThatAnswersHasAForm(t *testing.T) {
	for _, hook := range registry.TypedHooks() {
		if UsesAnswers(hook) != (answerForms().Get(hook) != nil) {
			t.Error(hook)
		}
	}
}
