package host

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
)

// With Tool Search the model is offered these three tools, and reaches the plugins' tools through them.
const (
	searchTool   = "tool_search"
	describeTool = "tool_describe"
)

func searchTools() []turn.Tool {
	taking := func(required string, more object) value {
		return jsonedit.From(object{"type": "object", "required": []string{required}, "properties": with(object{required: object{"type": "string"}}, more)})
	}
	return []turn.Tool{
		{Name: searchTool, Description: "Finds tools by words in their names and descriptions.", Parameters: taking("query", nil)},
		{Name: describeTool, Description: "Shows the parameters of the tool with an id or name.", Parameters: taking("id", nil)},
		{Name: turn.CallTool, Description: "Calls the tool with an id or name.", Parameters: taking("id", object{"args": object{"type": "object"}})},
	}
}

// directory is the part of the system prompt that lists the deferred tools.
func (b *toolbox) directory() string {
	if !b.isSearched || len(b.tools) == 0 {
		return ""
	}
	lines := []string{"Look these tools up with " + describeTool + ", and call them with " + turn.CallTool + ":"}
	for _, tool := range b.tools {
		summary, _, _ := strings.Cut(strings.TrimSpace(tool.Description), "\n")
		lines = append(lines, "- "+tool.Name+": "+summary)
	}
	return strings.Join(lines, "\n")
}

func catalogID(tool *Tool) string {
	return "openclaw:" + tool.Registration.Plugin.ID + ":" + tool.Name
}

func catalogEntry(tool *Tool) object {
	return object{"id": catalogID(tool), "source": "openclaw", "sourceName": tool.Registration.Plugin.ID, "name": tool.Name, "description": tool.Description}
}

// executeSearch runs one of the three tools. It calls started once a plugin's tool is under way.
func (b *toolbox) executeSearch(ctx context.Context, use *toolUse, started func()) {
	id := Trimmed(use.Args.Get("id"))
	tool := b.find(id)
	switch use.isWrapper = b.offers(use.name); {
	case use.err != nil && use.name == turn.CallTool:
		// The trace shows the tool that the model wanted.
		b.run.reportIn(ctx, diag.Warningf(diag.From(use.err, "").Code, "%s failed: %s", id, failureText(use.err)))
		b.run.record(ctx, turn.Event{ToolCall: &turn.ToolCall{Name: id, Args: use.Args.Get("args"), Result: use.failureResult(), IsError: true, Failure: diag.From(use.err, "")}})
	case use.err != nil:
	case use.name == searchTool:
		use.result = jsonResult(b.search(use.Args.Get("query").Text()))
	case tool == nil:
		use.err = Suggest(diag.Errorf("unknown-tool", "Tool not available: %s", id), id, "tools", b.names())
		use.isWrapper = false
	case use.name == describeTool:
		use.result = jsonResult(with(catalogEntry(tool), object{"parameters": tool.Parameters}))
	default:
		b.callNested(ctx, use, tool, started)
	}
}

func (b *toolbox) search(query string) []object {
	found := []object{}
	for _, tool := range b.tools {
		text := strings.ToLower(tool.Name + " " + tool.Description)
		if slices.ContainsFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return strings.Contains(text, word) }) {
			found = append(found, catalogEntry(tool))
		}
	}
	return found
}

// callNested runs a plugin's tool inside tool_call. Here the hooks come before the check of the arguments.
func (b *toolbox) callNested(ctx context.Context, outer *toolUse, tool *Tool, started func()) {
	r := b.run
	r.mutex.Lock()
	r.nestedCalls++
	id := fmt.Sprintf("tool_search_code:%s:%s:%d", outer.ID, tool.Name, r.nestedCalls)
	r.mutex.Unlock()
	use := r.newToolUse(tool.Name, ToolCall{Caller: b.caller, ID: id, Args: outer.Args.Get("args")})
	use.tool = tool
	use.admit(ctx)
	use.checkArgs(ctx, false)
	use.execute(engine.WhenTaken(ctx, started))
	b.observe(ctx, use)
	r.store(r.write(ctx, jsonedit.From(object{
		"role": "custom", "customType": "openclaw.nested-tool.v1", "display": true, "excludeFromContext": true, "content": "", "timestamp": now(),
		"details": object{"runId": r.RunID, "parentToolCallId": outer.ID, "toolCallId": id, "toolName": tool.Name, "input": use.Args, "result": use.result, "isError": use.isError()},
	})))
	if outer.err = use.err; use.err == nil {
		outer.result = jsonResult(object{"tool": catalogEntry(tool), "result": use.result})
	}
}

// jsonResult is a tool's result whose text is its details.
func jsonResult(details any) value {
	converted := jsonedit.From(details)
	return textResult(strings.TrimSpace(string(jsonedit.Format(converted))), converted)
}

func textResult(text string, details any) value {
	return jsonedit.From(object{"content": []object{{"type": "text", "text": text}}, "details": details})
}
