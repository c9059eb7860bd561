package dispatch

import (
	"testing"

	"openclaw/internal/diag"
)

func TestACallPassesPoliciesHooksAndSchemas(t *testing.T) {
	const tool = `const tool = { name: "a", parameters: { type: "object", properties: { n: { type: "integer" } } }, execute: async (id, params) => ({ details: params }) };`
	const plain = `api.registerTool(tool);`
	for name, c := range map[string]struct{ register, args, want string }{
		"plain":            {plain, `{n: 1}`, `{"details":{"n":1}}`},
		"data stays data":  {plain, `{$function: 1, splices: []}`, `{"details":{"$function":1,"splices":[]}}`},
		"factory":          {`api.registerTool((context) => [null, { ...tool, execute: () => context.agentId }], { optional: true });`, `{}`, `"main"`},
		"wrong argument":   {plain, `{n: "1"}`, `invalid arguments for a: n: must be integer`},
		"prepared":         {`api.registerTool({ ...tool, prepareArguments: ({ n }) => ({ n: Number(n) }) });`, `{n: "1"}`, `{"details":{"n":1}}`},
		"wrong details":    {`api.registerTool({ ...tool, outputSchema: { required: ["m"] } });`, `{}`, `the details that a returned do not match its outputSchema: m: must have required property 'm'`},
		"hook adds":        {plain + `api.on("before_tool_call", () => ({ params: { m: 2 } }));`, `{n: 1}`, `{"details":{"n":1,"m":2}}`},
		"hook for another": {plain + `api.on("before_tool_call", () => ({ block: true }), { matcher: ["b"] });`, `{}`, `{"details":{}}`},
		"hook fails":       {plain + `api.on("before_tool_call", () => { throw 1 });`, `{}`, `Tool call blocked because before_tool_call hook failed`},
		"approval":         {plain + `api.on("before_tool_call", () => ({ requireApproval: { title: "May I?" } }));`, `{}`, `May I?`},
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
			if got != c.want {
				t.Errorf("got %s", got)
			}
		})
	}
}
