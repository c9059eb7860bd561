package commands

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/ui/tui"
)

// labelWidth is that of the first column, and maxStepLines how much of one text is shown without --verbose.
const labelWidth, maxStepLines = 8, 12

// A chatView words the steps of a turn.
type chatView struct {
	// show prints one line.
	show func(tui.Step)
	hide func(string) string
	// width gives 0 if lines are not to be wrapped.
	width   func() int
	verbose bool
	// system and tools are those of the last request, and are shown again only when they change.
	system, tools string
}

func (v *chatView) event(event turn.Event) {
	switch {
	case event.Hook != nil:
		v.hook(event.Hook)
	case event.Request != nil:
		v.request(event.Request)
	case event.Answer != nil:
		v.answer(event.Answer)
	case event.ToolCall != nil:
		call := event.ToolCall
		v.step("tool", terminal.Yellow, call.Name+" "+call.Args.Or(jsonedit.NewObject()).String())
		v.detail(map[bool]string{true: "failed", false: "result"}[call.IsError], cmp.Or(turn.TextOf(call.Result), call.Result.Or(jsonedit.NewNull()).String()))
	}
}

func (v *chatView) hook(run *turn.HookRun) {
	v.step("hook", terminal.Cyan, run.Name+" ("+run.PluginID+")")
	for key, changed := range run.Changed.Members() {
		v.detail(key, cmp.Or(changed.Text(), changed.String()))
	}
	if run.Error != "" {
		v.detail("failed", run.Error)
	} else if run.Changed == nil && run.Answer.Kind() > jsonedit.Null {
		v.detail("answer", cmp.Or(run.Answer.Text(), run.Answer.String()))
	}
}

// request shows what is new to the model: the messages since its last answer.
func (v *chatView) request(request *turn.Request) {
	messages := request.Messages
	if request.SessionKey == host.DefaultSession && len(messages) > 1 && !v.verbose {
		// The last one only holds the conversation's ids.
		messages = messages[:len(messages)-1]
	}
	earlier := 0
	for i, message := range messages {
		if message.Get("role").Text() == "assistant" && !v.verbose {
			earlier = i + 1
		}
	}
	title := request.Provider + "/" + request.ModelID + " receives"
	if earlier > 0 {
		title += fmt.Sprintf(", after %d earlier messages", earlier)
	}
	if request.SessionKey != host.DefaultSession {
		title += ", in " + request.SessionKey
	}
	v.step("model", terminal.Bold, title)
	var names []string
	for _, tool := range request.Tools {
		names = append(names, tool.Name)
	}
	tools := strings.Join(names, ", ")
	if request.System != v.system {
		v.detail("system", request.System)
	}
	if tools != v.tools {
		v.detail("tools", cmp.Or(tools, "none"))
	}
	v.system, v.tools = request.System, tools
	for _, message := range messages[earlier:] {
		v.detail(message.Get("role").Text(), cmp.Or(turn.TextOf(message), message.Get("content").String()))
	}
}

func (v *chatView) answer(message *jsonedit.Value) {
	calls := turn.CallsOf(message)
	for _, call := range calls {
		v.step("model", terminal.Bold, "calls "+call.Name+" "+call.Args.Or(jsonedit.NewObject()).String())
	}
	if len(calls) == 0 {
		v.step("model", terminal.Bold, "answers: "+v.compact(turn.TextOf(message)))
	}
}

func (v *chatView) reply(reply turn.Reply) {
	style := map[bool]terminal.Style{true: terminal.Red, false: terminal.Green}[reply.Payload.Get("isError").IsTrue()]
	v.lines(tui.Text{Style: style, Text: "reply"}, "", v.wrapped(cmp.Or(reply.Text(), reply.Payload.String()), 0))
}

func (v *chatView) step(label string, style terminal.Style, text string) {
	v.lines(tui.Text{Style: style, Text: label}, "", v.abridged(v.wrapped(text, 0)))
}

// detail shows a named text under a step, without its blank lines.
func (v *chatView) detail(name, text string) {
	const indent = "  "
	lines := v.wrapped(name+": "+v.compact(text), len(indent))
	if !v.verbose {
		lines = v.abridged(slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" }))
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = indent + lines[i]
	}
	v.lines(tui.Text{}, terminal.Dim, lines)
}

func (v *chatView) compact(text string) string {
	if v.verbose {
		return text
	}
	return compactJSON(text)
}

// compactJSON puts a text that is JSON on one line.
func compactJSON(text string) string {
	var line bytes.Buffer
	if json.Compact(&line, []byte(text)) != nil {
		return text
	}
	return line.String()
}

// wrapped hides secrets first, as half a secret is not recognised.
func (v *chatView) wrapped(text string, indent int) []string {
	return tui.Wrap(v.hide(strings.TrimRight(text, "\n")), v.width()-labelWidth-indent)
}

// abridged keeps the start and the end, where plugins add their text.
func (v *chatView) abridged(lines []string) []string {
	if v.verbose || len(lines) <= maxStepLines+1 {
		return lines
	}
	return slices.Concat(lines[:maxStepLines/2], []string{fmt.Sprintf("… %d more lines", len(lines)-maxStepLines)}, lines[len(lines)-maxStepLines/2:])
}

func (v *chatView) lines(label tui.Text, style terminal.Style, lines []string) {
	for _, line := range lines {
		label.Text = fmt.Sprintf("%-*s", labelWidth, label.Text)
		v.show(tui.Step{Label: label, Text: tui.Text{Style: style, Text: line}})
		label = tui.Text{}
	}
}
