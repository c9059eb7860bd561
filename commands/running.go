package commands

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host"
	"openclaw/internal/host/registry"
)

// runFlags are those of every command that keeps a plugin running.
type runFlags struct {
	loadFlags
	stateDir string
}

func (f *runFlags) add(command *cobra.Command) {
	f.addRoot(command, "the plugin's `folder`, or a folder of plugins")
	f.addAllButRoot(command)
}

func (f *runFlags) addAllButRoot(command *cobra.Command) {
	command.Flags().BoolVar(&f.options.AllowConversation, "allow-conversation", false, "grant the hooks that see the conversation, as an operator does with hooks.allowConversationAccess")
	command.Flags().StringVar(&f.stateDir, "state-dir", "", "`folder` in which the plugin's state lasts between runs (default: a temporary one)")
	_ = command.MarkFlagDirname("state-dir")
	f.loadFlags.add(command)
}

// A runningHost serves one command, and prints what the host would log. Close ends it.
type runningHost struct {
	*host.Host
	out *output
	// stray is the first error that the plugin's code left to nobody.
	stray atomic.Pointer[diag.Diagnostic]
	// muted is set once the plugin counts as gone.
	muted atomic.Bool
}

// start runs the plugins at --root. It fails if none of them loads.
func (f *runFlags) start(ctx context.Context, out *output, mode registry.Mode) (*runningHost, error) {
	chosen, err := f.choose(out, nil, false)
	if err != nil {
		return nil, err
	}
	out.diagnostics(chosen.Snapshot.NotBuilt())
	h := &runningHost{out: out}
	options := chosen.LoadOptions(registry.Options{StateDir: f.stateDir})
	options.Engine.Live = &engine.LiveOptions{Report: h.report}
	running, err := registry.Start(ctx, chosen.Snapshot, chosen.Plugins, mode, options)
	if err != nil {
		return nil, err
	}
	h.Host = host.New(running, host.Options{Report: h.report, Log: out.log})
	// What went wrong while loading is no call's fault.
	h.stray.Store(nil)
	if err := h.reportLoading(); err != nil {
		running.Close()
		return nil, err
	}
	return h, nil
}

func (h *runningHost) report(problem *diag.Diagnostic) {
	if h.muted.Load() {
		return
	}
	if problem.Code == "unhandled-rejection" || problem.Code == "uncaught-exception" {
		h.stray.CompareAndSwap(nil, problem)
	}
	h.out.messages.Diagnostic(problem)
}

// reportLoading leaves advice to validate, and gated hooks to the command that fires them.
func (h *runningHost) reportLoading() error {
	var problems []*diag.Diagnostic
	anyLoaded := false
	for _, plugin := range h.Plugins {
		anyLoaded = anyLoaded || plugin.Status == registry.StatusLoaded
		if problems = append(problems, plugin.Diagnostics...); plugin.Status == registry.StatusDisabled {
			problems = append(problems, diag.Errorf("plugin-disabled", "%s is disabled: %s", plugin.ID, plugin.Error))
		}
	}
	problems = slices.DeleteFunc(problems, func(d *diag.Diagnostic) bool { return d.Severity == diag.Info || d.Code == "hook-blocked" })
	var cause error
	for i, problem := range slices.Backward(problems) {
		if !anyLoaded && problem.Severity == diag.Error {
			cause, problems = problem, slices.Delete(problems, i, i+1)
			break
		}
	}
	h.out.diagnostics(problems)
	return cause
}

// strayFailure fails a request during which a rejection or a throw reached no handler.
func (h *runningHost) strayFailure(ctx context.Context) error {
	h.Settle(ctx)
	if problem := h.stray.Load(); problem != nil {
		return diag.Errorf(problem.Code, "the plugin left an error unhandled while it ran").At(diag.Position{File: problem.File, Line: problem.Line, Column: problem.Column})
	}
	return nil
}

// approximation warns if what has run so far rests on stand-ins, and then returns the evidence.
func (h *runningHost) approximation() *engine.Evidence {
	warning, evidence := approximation(h.Host)
	if warning != nil {
		h.report(warning)
	}
	return evidence
}

func approximation(h *host.Host) (warning *diag.Diagnostic, all *engine.Evidence) {
	for _, plugin := range h.Alive() {
		if evidence := plugin.Session.Evidence(); evidence.Grade == engine.Approximate {
			all = new(cmp.Or(all, &evidence).With(evidence))
		}
	}
	if all == nil {
		return nil, nil
	}
	return diag.Warningf("approximate-result", "the result is approximate, as it rests on stand-ins for %s", strings.Join(all.StandIns, ", ")), all
}
