package host

import (
	"fmt"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

func TestACallPassesPoliciesHooksAndSchemas(t *testing.T) {
	const tool = `const tool = { name: "a", parameters: { type: "object", properties: { n: { type: "integer" } } }, execute: async (id, params) => ({ details: params }) };`
	const plain = `api.registerTool(tool);`
	for name, c := range map[string]struct{ register, args, want string }{
		"plain":             {plain, `{n: 1}`, `{"details":{"n":1}}`},
		"data stays data":   {plain, `{$function: 1, splices: []}`, `{"details":{"$function":1,"splices":[]}}`},
		"factory":           {`api.registerTool((context) => [null, { ...tool, execute: () => context.agentId }], { optional: true });`, `{}`, `"main"`},
		"wrong argument":    {plain, `{n: "one"}`, `invalid arguments for a: n: must be integer`},
		"coerced":           {plain, `{n: "1"}`, `{"details":{"n":1}}`},
		"whole context":     {`api.registerTool({ contextVersion: 2, create: (c) => ({ ...tool, execute: () => [c.assertInvocationCurrent(), typeof c.getRuntimeConfig().plugins] }) }, { name: "a" });`, `{}`, `[null,"object"]`},
		"late resolvePath":  {`const early = api.resolvePath("."); api.registerTool({ ...tool, execute: () => [typeof early, typeof api.resolvePath(".")] });`, `{}`, `["string","undefined"]`},
		"prepared":          {`api.registerTool({ ...tool, prepareArguments: ({ n }) => ({ n: Number(n) }) });`, `{n: "1"}`, `{"details":{"n":1}}`},
		"wrong details":     {`api.registerTool({ ...tool, outputSchema: { required: ["m"] } });`, `{}`, `the details that a returned do not match its outputSchema: m: must have required property 'm'`},
		"hook adds":         {plain + `api.on("before_tool_call", () => ({ params: { m: 2 } }));`, `{n: 1}`, `{"details":{"n":1,"m":2}}`},
		"hook for another":  {plain + `api.on("before_tool_call", () => ({ block: true }), { matcher: ["b"] });`, `{}`, `{"details":{}}`},
		"hook fails":        {plain + `api.on("before_tool_call", () => { throw 1 });`, `{}`, `Tool call blocked because before_tool_call hook failed`},
		"approval":          {plain + `api.on("before_tool_call", () => ({ requireApproval: { title: "May I?" } }));`, `{}`, `May I?`},
		"second context":    {`api.registerTool({ contextVersion: 2, create: (context) => ({ ...tool, execute: () => context.sessionKey }) }, { name: "a" });`, `{}`, `"agent:main:main"`},
		"bad output schema": {`api.registerTool({ ...tool, outputSchema: { type: "text" }, execute() { throw 1 } });`, `{}`, `tool a has bad outputSchema`},
		"policy first": {plain + `api.on("before_tool_call", () => ({ block: true }));
			api.registerTrustedToolPolicy({ id: "rule", description: "d", evaluate: () => ({ allow: false }) });`, `{}`, `blocked by rule`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := start(t, tool+c.register)
			tools, release := h.Tools(t.Context(), Caller{}, "a")
			defer release()
			if len(tools) != 1 {
				t.Fatalf("got %d tools, and %v", len(tools), h.reported)
			}
			result, err := h.Call(t.Context(), tools[0], ToolCall{ID: "1", Args: parse(t, c.args)})
			got := result.String()
			if err != nil {
				got = diag.From(err, "").Message
			}
			if got != c.want && !strings.HasPrefix(got, c.want+": ") {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestObserversLearnHowACallEnded(t *testing.T) {
	h := start(t, `let seen;
		api.registerTool({ name: "a", parameters: {}, execute(id, { n }) { if (n) return n; throw new Error("none"); } });
		api.registerTool({ name: "b", parameters: {}, execute: () => seen });
		api.on("after_tool_call", ({ toolName, params, result, error }) => void (seen = [toolName, params, error ?? result]));`)
	for args, want := range map[string]string{`{n: 1}`: `["a",{"n":1},1]`, `{}`: `["a",{},"none"]`} {
		_, _ = h.CallNamed(t.Context(), "a", ToolCall{Args: parse(t, args)})
		if seen, err := h.CallNamed(t.Context(), "b", ToolCall{}); seen.String() != want {
			t.Errorf("saw %s (%v)", seen, err)
		}
	}
}

func TestBundledPoliciesGoFirst(t *testing.T) {
	files := map[string]string{}
	for _, id := range []string{"a", "b", "c"} {
		files[id+"/openclaw.plugin.json"] = fmt.Sprintf(`{"id": %q, "configSchema": {}, "contracts": {"tools": [%[1]q], "trustedToolPolicies": ["rule"]}}`, id)
		files[id+"/index.js"] = `export default (api) => {
			api.registerTool({ name: api.id, parameters: {}, execute: (id, { order }) => order });
			api.registerTrustedToolPolicy({ id: "rule", description: "d", evaluate: ({ params }) => ({ params: { order: (params.order ?? "") + api.id } }) });
		}`
	}
	snapshot, err := discover.FromPath(enginetest.Folder(t, files), discover.PathOptions{})
	must(t, err)
	snapshot = snapshot.With("c", discover.Override{Bundled: true})
	h, err := Start(t.Context(), &project.Project{Snapshot: snapshot, Plugins: snapshot.Plugins()}, Options{})
	must(t, err)
	defer h.Close()
	if order, err := h.CallNamed(t.Context(), "a", ToolCall{}); order.Text() != "cab" {
		t.Errorf("got %s (%v)", order, err)
	}
}
