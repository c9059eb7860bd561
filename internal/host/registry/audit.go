package registry

import (
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/hooks"
	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
)

// An Audit is what Options.Audit finds out about one load. All but Intervals is for full mode alone.
type Audit struct {
	// Globals is set if loading added to globalThis or to process, which later copies of the plugin share.
	Globals bool
	// Intervals are the repeating timers that keep the process alive.
	Intervals []*struct {
		Stack string
		At    diag.Position `json:"-"`
	}
	ContextEngines []*ContextEngine `json:"-"`
	// TurnCopies are what a turn would load after this copy. There are none if the plugin cannot tell them from it.
	TurnCopies []*Loaded `json:"-"`
}

// A ContextEngine is what the factory of one made. Thrown is why it made none.
type ContextEngine struct {
	Info          *jsonedit.Value
	Methods       []string
	Thrown, Stack string
	At            diag.Position `json:"-"`
}

// IsForTurn reports whether a turn takes a registration from the plugin's second copy, and never from the first.
func (r *Registration) IsForTurn() bool {
	return isForTurn(r.call)
}

func isForTurn(a *attempt) bool {
	return a.Method == "registerTool" || a.Method == "registerTrustedToolPolicy" || a.Method == "on" && hooks.Table[a.Args.Get("0").Text()].InAgent
}

func (r *recorder) audit(ctx context.Context, session *engine.Session, in inputs, options engine.Options) {
	for _, interval := range r.Audit.Intervals {
		interval.At = session.Locate(interval.Stack)
	}
	if r.Mode != Full || r.failure != nil || r.ToolsError != nil {
		return
	}
	r.probing = true
	if slices.ContainsFunc(r.attempts, func(a *attempt) bool { return a.Method == "registerContextEngine" }) && !r.probeContextEngines(ctx, session) {
		return
	}
	canTell := r.Audit.Globals || slices.Contains(r.modalReads, "registrationMode")
	if !canTell || !r.Release.Enforces(release.TurnCopy) || !slices.ContainsFunc(r.attempts, isForTurn) {
		return
	}
	first := &Loaded{Session: session, switchboard: r.switchboard}
	for _, mode := range []Mode{Discovery, ToolDiscovery} {
		again := newRecorder(r.snapshot, &r.Plugin, mode, Options{GrantSlots: r.grantSlots, first: first})
		if again.run(ctx, in, options) != nil {
			return
		}
		copied := newRegistry().add(again.recording)
		r.Audit.TurnCopies = append(r.Audit.TurnCopies, copied)
		// The host goes on to tool-discovery mode only for tools that it still lacks.
		if copied.Failure != nil || len(copied.Of("registerTool")) > 0 || len(r.Contracts["tools"]) == 0 {
			return
		}
	}
}

// probeContextEngines calls the factories, and reports whether the session can still be used.
func (r *recorder) probeContextEngines(ctx context.Context, session *engine.Session) bool {
	ctx, stop := context.WithTimeoutCause(ctx, probeTimeout, diag.Errorf("time-limit", "the factory ran for more than %s", probeTimeout))
	defer stop()
	err := session.Call(ctx, "probeContextEngines", map[string]any{"workspaceDir": r.snapshot.WorkspaceDir()}, &r.Audit.ContextEngines)
	for _, made := range r.Audit.ContextEngines {
		made.At = session.Locate(made.Stack)
	}
	if err != nil {
		r.Audit.ContextEngines = []*ContextEngine{{Thrown: diag.From(err, "").Message}}
	}
	return err == nil
}
