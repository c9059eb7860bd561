package host

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
)

// Report passes on a failure that OpenClaw would only log.
func (h *Host) Report(problem *diag.Diagnostic) {
	if h.exited.Load() {
		return
	}
	if problem.Code == "unhandled-rejection" || problem.Code == "uncaught-exception" {
		h.stray.CompareAndSwap(nil, problem)
	}
	if h.options.Report != nil {
		h.options.Report(problem)
	}
}

func (h *Host) reportAny(err error) {
	if err != nil {
		h.Report(diag.From(err, "plugin-threw"))
	}
}

// LoadProblems returns what went wrong in loading, without advice and gated hooks. If no plugin loaded, cause says why.
func (h *Host) LoadProblems() (problems []*diag.Diagnostic, cause error) {
	anyLoaded := false
	for _, plugin := range h.Plugins {
		anyLoaded = anyLoaded || plugin.Status == registry.StatusLoaded
		if problems = append(problems, plugin.Diagnostics...); plugin.Status == registry.StatusDisabled {
			problems = append(problems, diag.Errorf("plugin-disabled", "%s is disabled: %s", plugin.ID, plugin.Error))
		}
	}
	problems = slices.DeleteFunc(problems, func(d *diag.Diagnostic) bool { return d.Severity == diag.Info || d.Code == "hook-blocked" })
	for i, problem := range slices.Backward(problems) {
		if !anyLoaded && problem.Severity == diag.Error {
			cause, problems = problem, slices.Delete(problems, i, i+1)
			break
		}
	}
	return problems, cause
}

// CanReplace is false if no plugin loaded, or if one failed that runs in last, which may be nil.
func (h *Host) CanReplace(last *Host) bool {
	failed := slices.DeleteFunc(slices.Clone(h.Plugins), func(plugin *registry.Loaded) bool { return plugin.Status != registry.StatusError })
	isServing := func(plugin *registry.Loaded) bool {
		return last != nil && slices.ContainsFunc(last.Alive(), func(old *registry.Loaded) bool { return old.ID == plugin.ID })
	}
	return len(failed) == 0 || len(h.Alive()) > 0 && !slices.ContainsFunc(failed, isServing)
}

// TakeStray returns the first rejection or throw that reached no handler since it was last called, or nil.
func (h *Host) TakeStray(ctx context.Context) *diag.Diagnostic {
	h.Settle(ctx)
	return h.stray.Swap(nil)
}

// Finish ends a command's one request. It warns of an approximate result, and fails if an error reached no handler.
func (h *Host) Finish(ctx context.Context) (approximate *engine.Evidence, err error) {
	warning, approximate := h.Approximation()
	if warning != nil {
		h.Report(warning)
	}
	if stray := h.TakeStray(ctx); stray != nil {
		err = diag.Errorf(stray.Code, "the plugin left an error unhandled while it ran").At(diag.Position{File: stray.File, Line: stray.Line, Column: stray.Column})
	}
	return approximate, err
}

// Approximation returns a warning and the evidence if what has run so far rests on stand-ins, and else nil.
func (h *Host) Approximation() (warning *diag.Diagnostic, all *engine.Evidence) {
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
