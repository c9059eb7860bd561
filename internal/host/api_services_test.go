package host

import (
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// tool registers the tool a, whose execute has a body.
func tool(body string) string {
	return `api.registerTool({ name: "a", parameters: { type: "object" }, async execute() {` + body + `} });`
}

func (h *testHost) want(t *testing.T, want string) {
	t.Helper()
	result, err := h.CallNamed(t.Context(), "a", ToolCall{})
	got := result.String()
	if err != nil {
		got = diag.From(err, "").Message
	}
	if h.Settle(t.Context()); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAgentEventsReachListenersAndSubscriptions(t *testing.T) {
	h := start(t, `const seen = globalThis.seen ??= [];
		if (api.registrationMode === "full") api.runtime.events.onAgentEvent(({ seq, data }) => seen.push([seq, data.value]));
		api.agent.events.registerAgentEventSubscription({ id: "s", streams: ["p.b"], handle: (event, context) => void seen.push(context.getRunContext("n")) });`+
		tool(`if (seen.length) return seen;
			api.runContext.setRunContext({ runId: "r", namespace: "n", value: "kept" });
			return ["p.a", "p.b", ""].map((stream) => api.agent.events.emitAgentEvent({ runId: "r", stream, data: stream }).emitted);`))
	h.want(t, `[true,true,false]`)
	h.want(t, `[[1,"p.a"],[2,"p.b"],"kept"]`)
}

func TestSessionTurnsAreCronJobsThatGoByTag(t *testing.T) {
	h := start(t, `const seen = globalThis.seen ??= [];
		api.on("cron_changed", async ({ action }, { getCron }) => void seen.push(action));`+
		tool(`if (seen.length) return seen;
			const { scheduleSessionTurn, unscheduleSessionTurnsByTag } = api.session.workflow;
			for (const [sessionKey, tag] of [["s", "t"], ["s", "other"], ["other", "t"]]) await scheduleSessionTurn({ sessionKey, tag, message: "m", delayMs: 1 });
			return unscheduleSessionTurnsByTag({ sessionKey: "s", tag: "t" });`))
	h.want(t, `{"failed":0,"removed":1}`)
	h.want(t, `["added","added","added","removed"]`)
}

func TestTheOperatorCanTurnInjectionsOff(t *testing.T) {
	enqueue := tool(`return (await api.session.workflow.enqueueNextTurnInjection({ sessionKey: "agent:main:main", text: "x" })).enqueued;`)
	for settings, want := range map[string]string{`{}`: "true", `{allowPromptInjection: false}`: "false"} {
		h := startWith(t, settings, enqueue)
		h.RecordSession(DefaultSession)
		h.want(t, want)
	}
}

func TestWhatNeedsTheRealHostFailsWithItsName(t *testing.T) {
	start(t, tool(`return api.runtime.nodes.list({});`)).want(t, "api.runtime.nodes.list needs a running OpenClaw, and is not available here")
}

func TestAnAgentsFoldersAreInTheState(t *testing.T) {
	h := start(t, tool(`const { agent } = api.runtime; return [agent.resolveAgentWorkspaceDir(api.config, "main"), agent.resolveAgentDir(api.config, "ops")];`))
	h.want(t, jsonedit.NewStrings([]string{h.WorkspaceDir, filepath.Join(h.StateDir, "agents", "ops", "agent")}).String())
}

func TestStoresKeepTheirLimits(t *testing.T) {
	start(t, tool(`const { openKeyedStore, openSyncKeyedStore, openBlobStore } = api.runtime.state;
		const store = openKeyedStore({ namespace: "../n", maxEntries: 2 });
		for (const key of "abc") await store.register(key, { key });
		const strict = openSyncKeyedStore({ namespace: "../n", maxEntries: 2, overflowPolicy: "reject-new" });
		let refusal;
		try { strict.register("d", 1); } catch (error) { refusal = error.code; }
		await store.register("b", 1, { ttlMs: -1 });
		const blobs = openBlobStore({ namespace: "n", maxEntries: 9, maxBytesPerEntry: 3, maxBytesPerNamespace: 4 });
		for (const key of "xy") await blobs.register(key, new Uint8Array([1, 2, 3]), key);
		return [refusal, await store.lookup("a"), await store.lookup("b"), strict.consume("c"), strict.count(), await blobs.lookup("x"), [...(await blobs.lookup("y")).bytes]];`,
	)).want(t, `["PLUGIN_STATE_LIMIT_EXCEEDED",null,null,{"key":"c"},0,null,[1,2,3]]`)
}

func TestAStoreRefusesAChangeThatRestsOnAnOldValue(t *testing.T) {
	start(t, tool(`const store = api.runtime.state.openKeyedStore({ namespace: "n", maxEntries: 9 });
		const { comparison } = await store.observe("b");
		const set = async (value) => (await store.compareAndApply("b", comparison, { operation: "update", action: "set", value })).status;
		for (const key of "cad") await store.register(key, 0);
		return [await set(1), await set(2), (await store.entriesInKeyRange({ keyStartInclusive: "a", keyEndExclusive: "d", limit: 2, order: "desc" })).map((e) => e.key + e.value)];`,
	)).want(t, `["applied","conflict",["c0","b1"]]`)
}

func TestStateGoesToAScratchFolder(t *testing.T) {
	h := start(t, tool(`return api.runtime.state.resolveStateDir() === process.env.OPENCLAW_STATE_DIR;`))
	h.want(t, "true")
	if strings.HasPrefix(h.StateDir, h.Snapshot.StateDir()) {
		t.Errorf("the state is in %s", h.StateDir)
	}
}
