package commands

import (
	"cmp"
	"context"
	"crypto/rand"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/jsonedit"
	"openclaw/internal/ui/terminal"
)

type callFlags struct {
	runFlags
	caller host.Caller
	args   string
	json   bool
	record recordFlag
}

func callCommand(out *output) *cobra.Command {
	var flags callFlags
	command := &cobra.Command{
		Use:   "call TOOL",
		Short: "Run one of the plugin's tools",
		Long: `Loads the plugin and calls a tool as an agent would: the arguments are checked, trusted policies and
the tool hooks have their say, and the result is held to the tool's outputSchema. The tool may use
files and the network.`,
		Example: `  openclaw plugins call weather --args '{"city":"Oslo"}'
  openclaw plugins call weather --args @oslo.json --plugin-config @config.json --json`,
		Args:              arguments(cobra.ExactArgs(1)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			return flags.run(command.Context(), out, args[0])
		},
	}
	command.Flags().StringVar(&flags.args, "args", "", "the tool's arguments, as `JSON` or @file (default: {})")
	command.Flags().StringVar(&flags.caller.AgentID, "agent", host.DefaultAgent, "`id` of the agent that calls")
	command.Flags().StringVar(&flags.caller.SessionKey, "session", "", "`key` of the session that calls (default: the agent's main session)")
	command.Flags().BoolVar(&flags.json, "json", false, "print the tool's result as JSON")
	flags.record.add(command)
	flags.add(command)
	flags.addDebugFlags(command, out)
	return command
}

func (f *callFlags) run(ctx context.Context, out *output, name string) error {
	args, err := objectFlag("--args", f.args)
	if err != nil {
		return err
	}
	recorder, err := f.record.begin(out, &f.options)
	if err != nil {
		return err
	}
	h, err := f.start(ctx, out, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()
	result, err := h.CallNamed(ctx, name, host.ToolCall{Caller: f.caller, ID: "call-" + rand.Text(), Args: args})
	evidence, stray := h.Finish(ctx)
	if recorder != nil && stray == nil && ctx.Err() == nil && (err == nil || diag.From(err, "").Code != "unknown-tool") {
		notes, unsaved := recorder.SaveCall(ctx, h.Project.Config, name, args, result, err)
		if err := f.record.saved(out, notes, unsaved); err != nil {
			return err
		}
	}
	if err := cmp.Or(err, stray); err != nil {
		return err
	}
	if fault := host.ResultFault(result); fault != "" {
		h.Report(diag.Warningf("invalid-tool-result", "%s returned %s, which an agent cannot read", name, fault).
			WithFix(`Return { content: [{ type: "text", text }], details }.`))
	}
	switch {
	case !f.json:
		printToolResult(out.results, result)
	case evidence != nil && result.Kind() == jsonedit.Object:
		graded := jsonedit.NewObject().Set("grade", jsonedit.NewString(string(evidence.Grade))).Set("standIns", jsonedit.NewStrings(evidence.StandIns))
		err = out.json(result.CopyObject().Set("evidence", graded))
	default:
		err = out.json(result)
	}
	if err == nil && result.Get("isError").IsTrue() {
		out.messages.Linef("%s reported an error.", name)
		return errReported
	}
	return err
}

// printToolResult shows what the agent would read, and the details unless they only repeat that.
func printToolResult(to *terminal.Printer, result *jsonedit.Value) {
	if result.Get("content").Kind() != jsonedit.Array {
		to.Linef("%s", indented(to, result))
		return
	}
	details := result.Get("details")
	isNews := details.Kind() > jsonedit.Null && details.String() != "{}"
	for _, block := range result.Get("content").Items() {
		text := block.Get("text").Text()
		if kind := block.Get("type").Text(); kind != "text" {
			to.Linef("%s", to.Paint(terminal.Dim, "("+strings.TrimSpace(kind+" "+block.Get("mimeType").Text())+"; see --json)"))
			continue
		}
		to.Linef("%s", strings.TrimSuffix(text, "\n"))
		parsed := new(jsonedit.Value)
		if parsed.UnmarshalJSON([]byte(text)) == nil && jsonedit.Equal(parsed, details) || details.Text() == text {
			isNews = false
		}
	}
	if isNews {
		to.Linef("\n%s %s", to.Paint(terminal.Dim, "details:"), indented(to, details))
	}
}

func indented(to *terminal.Printer, value *jsonedit.Value) string {
	if value == nil {
		return "undefined"
	}
	return strings.TrimSpace(string(jsonedit.Format(to.Secrets.Value(value))))
}
