package commands

import (
	"bufio"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/host"
	"openclaw/internal/host/turn"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/release"
	"openclaw/internal/ui/terminal"
	"openclaw/internal/ui/tui"
)

// maxMessageBytes bounds a line of a conversation.
const maxMessageBytes = 1 << 20

// modelFlags choose what answers in a conversation.
type modelFlags struct{ script, model string }

func (f *modelFlags) add(command *cobra.Command) {
	command.Flags().StringVar(&f.script, "script", "", "the model's answers in order, as `JSON` or @file")
	command.Flags().StringVar(&f.model, "model", "", "ask a real `provider/model`, of a plugin or of OpenClaw's config (default: a model that repeats the message)")
}

// choose returns the options that name the model. Only --model leads to a real one.
func (f *modelFlags) choose(command *cobra.Command, out *output) (options host.Options, script *turn.Script, err error) {
	provider, id, _ := strings.Cut(f.model, "/")
	switch {
	case f.script != "" && f.model != "":
		err = usageError(command, "--script cannot go with --model")
	case f.script != "":
		script, err = readScript(f.script)
		options.Model = "builtin/script"
		options.ResolveModel = func(context.Context, *host.Host, string, string) (turn.Model, error) { return script, nil }
	case f.model == "" || f.model == host.EchoModel:
	case provider == "" || id == "":
		err = usageError(command, "--model must be provider/model, and not %q", f.model)
	default:
		config, unread := discover.Load(os.Getenv, discover.LoadOptions{})
		if unread != nil {
			out.messages.Diagnostic(diag.Warningf("config-unread", "only the plugins' own providers can be asked, as OpenClaw's config cannot be read: %v", unread))
		}
		options.Model, options.ResolveModel = f.model, host.Providers{Config: config}.Resolve
	}
	return options, script, err
}

func readScript(text string) (*turn.Script, error) {
	document, err := jsonedit.Parse("--script", text, jsonedit.JSON5)
	if file, isFile := strings.CutPrefix(text, "@"); isFile {
		document, err = jsonedit.ReadFile(file, jsonedit.JSON5)
	} else if err != nil && exists(text) {
		err = diag.From(err, "usage").WithFix("To read the file, write --script @%s.", text)
	}
	if err != nil {
		return nil, err
	}
	return turn.NewScript(document.Root)
}

type chatFlags struct {
	runFlags
	record recordFlag
	models modelFlags
	roots  []string
	json   bool
}

func chatCommand(out *output) *cobra.Command {
	var flags chatFlags
	command := &cobra.Command{
		Use:   "chat [MESSAGE]",
		Short: "Take a message through a whole turn: hooks, model, tools and reply",
		Long: `Runs a turn as OpenClaw would, and shows each hook, what the model received, each tool call and the reply.
With no message, each line that you type is one. A built-in model repeats the message, unless you give
--script or --model. To play the model and call a tool, write !TOOL and its arguments.`,
		Example: `  openclaw plugins chat "Hello"
  openclaw plugins chat '!weather {"city":"Oslo"}'
  openclaw plugins chat "Is it cold?" --script '[{"tool":"weather","args":{"city":"Oslo"}},{"text":"Yes."}]' --json
  openclaw plugins chat --root ./weather --root ./memory --model local/qwen3`,
		Args:              arguments(cobra.MaximumNArgs(1)),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(command *cobra.Command, args []string) error { return flags.run(command, out, args) },
	}
	command.Flags().StringArrayVar(&flags.roots, "root", nil, "`folder` of a plugin; may be repeated (default: the working directory)")
	command.Flags().BoolVar(&flags.json, "json", false, "print replies, tool calls, hooks and requests as JSON")
	_ = command.MarkFlagDirname("root")
	flags.models.add(command)
	flags.record.add(command)
	flags.addAllButRoot(command)
	flags.addDebugFlags(command, out)
	command.Flags().Lookup("verbose").Usage += ", every message of each request to the model, and long texts whole"
	flags.options.AllowConversation, command.Flags().Lookup("allow-conversation").DefValue = true, "true"
	return command
}

func (f *chatFlags) run(command *cobra.Command, out *output, args []string) error {
	ctx := command.Context()
	switch {
	case len(args) == 1 && strings.TrimSpace(args[0]) == "":
		return usageError(command, "the message is empty")
	case len(f.roots) > 1 && f.pluginConfig != "":
		return usageError(command, "--plugin-config is for one plugin, and cannot go with several --root")
	case f.record.name != "" && (len(args) == 0 || len(f.roots) > 1):
		return usageError(command, "--record needs a message, and one plugin")
	case len(f.roots) > 0:
		f.options.Root, f.options.MoreRoots = f.roots[0], f.roots[1:]
	}
	options, script, err := f.models.choose(command, out)
	if err != nil {
		return err
	}
	c := &conversation{isPlayable: options.ResolveModel == nil, all: turn.NewResult()}
	if !f.json {
		c.view = &chatView{verbose: out.verbose, width: func() int { return terminal.Width(out.stdout) }, hide: out.results.Hidden, show: func(step tui.Step) {
			out.results.Linef("%s%s", out.results.Paint(step.Label.Style, step.Label.Text), out.results.Paint(step.Text.Style, step.Text.Text))
		}}
	}
	problems := &problemList{out: out}
	options.Trace = c.trace
	recorder, err := f.record.begin(out, &f.options)
	if err != nil {
		return err
	} else if recorder != nil {
		options.Trace = func(event turn.Event) { recorder.Trace(event); c.trace(event) }
	}
	h, err := f.startReporting(ctx, out, options, problems)
	if err != nil {
		return err
	}
	defer h.Close()
	h.StartUp(ctx, host.Startup{IsFirst: true})
	if recorder != nil {
		recorder.Begin()
	}
	if len(args) == 1 {
		err = c.say(ctx, h, args[0])
	} else {
		err = f.converse(command, out, c, h)
	}
	h.WindDown(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	if warning, _ := h.Approximation(); warning != nil {
		problems.add(warning)
	}
	if script != nil && script.Unused() > 0 {
		problems.add(diag.Warningf("script-unused", "the model was not asked for the last %d of the script's answers", script.Unused()))
	}
	if c.all.Diagnostics = problems.all(); recorder != nil {
		notes, unsaved := recorder.SaveTurn(ctx, h.Project.Config, args[0], script, c.all)
		if err := f.record.saved(out, notes, unsaved); err != nil {
			return err
		}
	}
	if f.json {
		err = out.json(c.all)
	}
	// A person who has seen a failure and gone on leaves with 0.
	if isTyped := len(args) == 0 && tui.Available(command.InOrStdin(), out.stdout); err == nil && c.all.Failed() && !isTyped {
		return errReported
	}
	return err
}

// startReporting is start, with every problem kept for the JSON and the exit code.
func (f *chatFlags) startReporting(ctx context.Context, out *output, options host.Options, problems *problemList) (*host.Host, error) {
	out.announce = announceEngine(problems.add)
	chosen, err := f.choose(out, nil, false)
	if err != nil {
		return nil, err
	}
	options.StateDir, options.Report, options.Log = f.stateDir, problems.add, out.log
	h, err := host.Start(ctx, chosen, options)
	if err != nil {
		return nil, err
	}
	found, err := h.LoadProblems()
	for _, problem := range slices.Concat(chosen.Snapshot.NotBuilt(), found, blockedHooks(h)) {
		problems.add(problem)
	}
	if err != nil {
		h.Close()
		return nil, err
	}
	for _, plugin := range h.Alive() {
		if !f.options.Bundled && slices.ContainsFunc(plugin.Names("on"), func(hook string) bool { return plugin.Release.Has(release.ConversationHooks, hook) }) {
			out.messages.Diagnostic(diag.Infof("conversation-granted", "on OpenClaw, %s needs hooks.allowConversationAccess in its entry", plugin.ID))
		}
	}
	return h, nil
}

func blockedHooks(h *host.Host) (blocked []*diag.Diagnostic) {
	for _, plugin := range h.Plugins {
		for _, problem := range plugin.Diagnostics {
			if problem.Code == "hook-blocked" {
				blocked = append(blocked, problem)
			}
		}
	}
	return blocked
}

// converse takes each line of the input for a message.
func (f *chatFlags) converse(command *cobra.Command, out *output, c *conversation, h *host.Host) error {
	ctx, prompt := command.Context(), func() {}
	if tui.Available(command.InOrStdin(), command.ErrOrStderr()) {
		out.messages.Linef("%s", out.messages.Paint(terminal.Dim, c.help()+" Ctrl-D ends."))
		prompt = func() { _, _ = io.WriteString(out.messages, "\n› ") }
		defer out.messages.Linef("")
	}
	input, hasLine := bufio.NewScanner(command.InOrStdin()), make(chan bool, 1)
	input.Buffer(nil, maxMessageBytes)
	for {
		prompt()
		go func() { hasLine <- input.Scan() }()
		select {
		case <-ctx.Done():
			return ctx.Err()
		case more := <-hasLine:
			if err := input.Err(); err != nil {
				return diag.Errorf("usage", "cannot read a message, which may have up to %d MiB: %v", maxMessageBytes>>20, err)
			} else if !more {
				return nil
			}
		}
		if line := strings.TrimSpace(input.Text()); line != "" {
			if err := c.say(ctx, h, line); err != nil && ctx.Err() == nil {
				h.Report(diag.From(err, "usage"))
			}
		}
	}
}

// A problemList prints each problem, and keeps it.
type problemList struct {
	out   *output
	mutex sync.Mutex
	list  []*diag.Diagnostic
}

func (l *problemList) add(problem *diag.Diagnostic) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.list = append(l.list, problem)
	l.out.messages.Diagnostic(problem)
}

func (l *problemList) all() []*diag.Diagnostic {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return append([]*diag.Diagnostic{}, l.list...)
}
