// Package registry loads plugins as OpenClaw does. The host script records what each plugin registers, in a runtime
// of its own, and this package judges the recordings one after another by the host's rules.
package registry

import (
	"maps"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
)

// A Registry holds what the plugins of one mode have registered so far.
type Registry struct {
	plugins []*Loaded
	claims  map[claim]*Loaded
	routes  []*Route
}

type claim struct{ kind, name string }

func newRegistry() *Registry {
	return &Registry{claims: map[claim]*Loaded{}}
}

// add judges a recording against the plugins before it.
func (r *Registry) add(recorded *recording) *Loaded {
	plugin := &recorded.Loaded
	failure := recorded.failure
	for _, attempted := range recorded.attempts {
		// A throw that the plugin has already had is in its recording, unless it caught it.
		if thrown := r.judgeAndList(plugin, attempted); thrown != nil && !attempted.threw {
			failure = &loadFailure{PhaseRegister, diag.Errorf("plugin-threw", "%s", thrown).At(plugin.locate(attempted.Stack))}
			break
		}
	}
	if failure != nil {
		r.rollBack(plugin)
		plugin.fail(failure)
	}
	r.checkTabPaths(plugin)
	for _, warning := range recorded.warnings {
		// A refusal is also a warning, in case the plugin catches it. Once is enough where it did not.
		if failure == nil || failure.problem.Code != warning.Code || failure.problem.Position != warning.Position {
			plugin.report(warning, "")
		}
	}
	r.plugins = append(r.plugins, plugin)
	return plugin
}

func (r *Registry) judge(plugin *Loaded, attempted *attempt) *throw {
	c := &call{attempt: attempted, method: methodOf(plugin.Release, attempted.Method), registry: r, plugin: plugin}
	switch {
	case c.method == nil && (attempted.FromEntry || plugin.Release.Predates(release.Functions, attempted.Method)):
		// To look for a later method is harmless, and to call it throws.
	case c.method == nil:
		successor, _ := release.Functions.Successor(attempted.Method)
		c.report(diag.Warningf("removed-method", "api.%s no longer exists in OpenClaw", attempted.Method).WithFix("%s", successor.Advice("api.")))
	case attempted.Late:
		c.report(lateRegistration(attempted.Method))
	case attempted.FromEntry || c.method.isLive(plugin.Mode):
		c.noteFlatTwin()
		return c.judge()
	default:
		plugin.Ignored = append(plugin.Ignored, c.preview()...)
		// A setup entry never runs in full mode, so what it registers in vain is lost.
		if plugin.Mode == SetupRuntime && plugin.SetupSource != "" && c.method.isLive(Full) {
			c.report(diag.Warningf("ignored-in-setup", "api.%s does nothing in setup-runtime mode", attempted.Method).WithFix("Call it from the plugin's main entry."))
		}
	}
	return nil
}

func lateRegistration(method string) *diag.Diagnostic {
	return diag.Warningf("late-registration", "api.%s does nothing once register has returned", method).WithFix("Call it before register returns.")
}

// noteFlatTwin reports a deprecated flat method once, unless it was an SDK helper that called it.
func (c *call) noteFlatTwin() {
	name, twin := c.method.name, c.plugin.Release.Grouped(c.method.name)
	if twin == "" || c.Grouped || c.plugin.locate == nil || c.claim("flat method of "+c.plugin.ID, name) != "" {
		return
	}
	if at := c.plugin.locate(c.Stack); pluginpath.Inside(c.plugin.Root, at.File) && strings.Contains(at.LineText, name) {
		c.report(diag.Infof("deprecated-method", "api.%s is deprecated", name).At(at).WithFix("Use api.%s.", twin))
	}
}

// preview returns what a call would register if its method were live.
func (c *call) preview() []*Registration {
	scratch := &call{attempt: c.attempt, method: c.method, registry: newRegistry(), plugin: &Loaded{Plugin: c.plugin.Plugin, Mode: Full, HoldsMemorySlot: true}}
	if c.method.accept != nil {
		_ = scratch.judge()
	}
	if len(scratch.plugin.Registrations) == 0 {
		scratch.add()
	}
	return scratch.plugin.Registrations
}

func (r *Registry) rollBack(plugin *Loaded) {
	plugin.Registrations, plugin.Ignored = nil, nil
	maps.DeleteFunc(r.claims, func(_ claim, owner *Loaded) bool { return owner == plugin })
	r.routes = slices.DeleteFunc(r.routes, func(other *Route) bool { return other.Registration.Plugin == plugin })
}

// nodeErrorNames start the host's error text where Node's module loader is what fails.
var nodeErrorNames = map[string]string{
	"subpath-not-exported":     "Error [ERR_PACKAGE_PATH_NOT_EXPORTED]: ",
	"missing-export":           "SyntaxError: ",
	"missing-import-attribute": "TypeError [ERR_IMPORT_ATTRIBUTE_MISSING]: ",
	"missing-package":          "Error: ",
	"module-not-found":         "Error: ",
}

type loadFailure struct {
	phase   Phase
	problem *diag.Diagnostic
}

func (l *Loaded) fail(failure *loadFailure) {
	l.Status, l.FailurePhase, l.Error = StatusError, failure.phase, nodeErrorNames[failure.problem.Code]+failure.problem.Message
	if failure.phase != PhaseValidation {
		failure.problem.Message = "plugin failed during " + string(failure.phase) + ": " + l.Error
	}
	l.Failure, failure.problem.Phase = failure.problem, string(failure.phase)
	l.report(failure.problem, "")
}
