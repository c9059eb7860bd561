package probe

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

// A turn runs a tool in a second copy of the plugin, whose services never start. The probe tries both copies.
var toolInTurn = probe{
	name: "tool-in-turn", methods: []string{"registerTool"},
	appliesTo: func(plugin *registry.Loaded) bool {
		return len(plugin.Of("registerService")) > 0 || slices.Contains(plugin.Names("on"), "gateway_start")
	},
	run: func(t *trial) string {
		tools, release := t.stage.Tools(t.ctx, host.Caller{ViaGateway: true}, "")
		defer release()
		tools = slices.DeleteFunc(tools, func(tool *host.Tool) bool { return tool.Registration != t.subject })
		if len(tools) == 0 {
			t.skipf("its factory makes no tool under this config")
		}
		unchecked := ""
		for _, tool := range tools {
			args, _ := schema.MakeUp(tool.Parameters, nil, schema.Required)
			inTurn := t.tryTool(tool.Name, host.ToolCall{Args: args})
			if inTurn == nil {
				continue
			}
			if t.tryTool(tool.Name, host.ToolCall{Caller: host.Caller{ViaGateway: true}, Args: args}) != nil || inTurn.Code == host.InvalidArguments {
				unchecked = tool.Name + " fails on made-up arguments (" + inTurn.Message + "); add a case to " + FileName
				continue
			}
			panic(verdict{status: Fail, at: inTurn.Position, message: tool.Name + " works through /tools/invoke and fails in a turn: " + inTurn.Message +
				"\nA turn runs it in a second copy of the plugin, whose services never start. Let the tool open what it needs, or share that through globalThis."})
		}
		if unchecked != "" {
			t.skipf("%s", unchecked)
		}
		return "it runs in the copy that a turn uses"
	},
}

// tryTool returns why a tool threw or reported an error, or nil.
func (t *trial) tryTool(name string, call host.ToolCall) *diag.Diagnostic {
	call.ID, call.Args = "probe-call", call.Args.Or(jsonedit.NewObject())
	result, err := t.stage.CallNamed(t.ctx, name, call)
	switch t.note(name, []any{call.Args}, result, err); {
	case err != nil:
		return diag.From(err, "plugin-threw")
	case result.Get("isError").IsTrue():
		return diag.Errorf("plugin-threw", "%s", turn.TextOf(result))
	}
	return nil
}
