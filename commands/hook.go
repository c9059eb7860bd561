package commands

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/hooks"
	"openclaw/internal/jsonedit"
	"openclaw/internal/ui/terminal"
)

type hookFlags struct {
	runFlags
	event, context, sample string
	json                   bool
}

func hookCommand(out *output) *cobra.Command {
	var flags hookFlags
	command := &cobra.Command{
		Use:   "hook NAME",
		Short: "Fire a typed hook, and show what each handler answers",
		Long: `Loads the plugin and fires one hook by OpenClaw's rules for it: the order of the handlers, how their
answers combine, which answer is final, the time limits and the operator's gates.`,
		Example: `  openclaw plugins hook message_sending                  # with a sample event
  openclaw plugins hook before_tool_call --sample > event.json
  openclaw plugins hook before_tool_call --event @event.json --json
  openclaw plugins hook before_prompt_build --allow-conversation`,
		Args:              arguments(cobra.ExactArgs(1)),
		ValidArgsFunction: cobra.FixedCompletions(hooks.Names(), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(command *cobra.Command, args []string) error {
			event, context, err := host.Sample(args[0])
			switch {
			case err != nil:
				return err
			case flags.sample == "event":
				return out.json(event)
			case flags.sample == "context":
				return out.json(context)
			case flags.sample != "":
				return usageError(command, "--sample is event or context, not %q", flags.sample)
			}
			return flags.run(command.Context(), out, args[0])
		},
	}
	set := command.Flags()
	set.StringVar(&flags.event, "event", "", "the event, as `JSON` or @file (default: a sample)")
	set.StringVar(&flags.context, "context", "", "members to set in the sample context, as `JSON` or @file")
	set.StringVar(&flags.sample, "sample", "", "print the sample's `part`, event or context, and run nothing")
	set.Lookup("sample").NoOptDefVal = "event"
	set.BoolVar(&flags.json, "json", false, "print JSON")
	flags.add(command)
	flags.addDebugFlags(command, out)
	return command
}

func (f *hookFlags) run(ctx context.Context, out *output, hook string) error {
	event, eventErr := objectFlag("--event", f.event)
	hookContext, contextErr := objectFlag("--context", f.context)
	if err := cmp.Or(eventErr, contextErr); err != nil {
		return err
	}
	h, err := f.start(ctx, out, host.Options{})
	if err != nil {
		return err
	}
	defer h.Close()
	fired, err := h.RunHook(ctx, hook, event, hookContext)
	if err != nil {
		return err
	}
	evidence, stray := h.Finish(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if f.json {
		err = out.json(struct {
			*host.Fired
			FailedClosed bool             `json:"failedClosed,omitempty"`
			Evidence     *engine.Evidence `json:"evidence,omitempty"`
		}{fired, fired.Failure != nil, evidence})
	} else {
		out.firing(hook, fired)
	}
	out.explainSilence(h, hook, fired)
	if err == nil && (stray != nil || slices.ContainsFunc(fired.Handlers, func(h *host.Handled) bool { return h.Status == host.Failed })) {
		return errReported
	}
	return err
}

// explainSilence says why no handler ran.
func (o *output) explainSilence(h *host.Host, hook string, fired *host.Fired) {
	if slices.ContainsFunc(fired.Handlers, func(handler *host.Handled) bool { return handler.NeedsConversation }) {
		o.messages.Linef("Add --allow-conversation to grant that for one run.")
	}
	if len(fired.Handlers) > 0 {
		return
	}
	var handled []string
	for _, registration := range h.Of("on") {
		handled = append(handled, registration.Names...)
	}
	slices.Sort(handled)
	o.messages.Linef("Nothing handles %s. Hooks with handlers: %s.", hook, cmp.Or(strings.Join(slices.Compact(handled), ", "), "none"))
}

func (o *output) firing(hook string, fired *host.Fired) {
	styles := map[host.Status]terminal.Style{host.Ran: terminal.Green, host.Failed: terminal.Red, host.Skipped: terminal.Yellow}
	var rows []row
	for _, handler := range fired.Handlers {
		said := dim(cmp.Or(handler.Reason, "no answer"))
		if handler.Error != nil {
			said = plain(handler.Error.Message)
		} else if handler.Answer != nil {
			said = plain(handler.Answer.String())
		}
		place := cmp.Or(terminal.ShortPath(handler.File), handler.PluginID) + fmt.Sprint(":", handler.Line)
		rows = append(rows, row{{Text: string(handler.Status), Style: styles[handler.Status]}, plain(place), dim(fmt.Sprint("priority ", handler.Priority)), said})
	}
	o.results.Linef("%s", o.results.Paint(terminal.Bold, hook))
	o.results.Table("  ", rows)
	result := "none"
	switch {
	case fired.Failure != nil:
		result = "OpenClaw would not go on, since this hook fails closed"
	case !hooks.Table[hook].UsesAnswers():
		result = "none, since OpenClaw ignores the answers to this hook"
	case fired.Result.Kind() > jsonedit.Null:
		result = indented(o.results, fired.Result)
	}
	o.results.Linef("\n%s %s", o.results.Paint(terminal.Bold, "Result:"), result)
}
