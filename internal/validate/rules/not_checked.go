package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
)

var _ = register(Rule{
	Title: "What could not be checked",
	Codes: []Code{{
		Name: "code-not-checked", Severity: diag.Warning, Unchecked: true,
		Cause:       "The entry was not run to its end, for a reason that another finding gives.",
		Consequence: "Not all that the plugin registers is known.",
		Remedy:      "Mend the other findings and validate again.",
	}, {
		Name: "load-inconclusive", Severity: diag.Warning, Unchecked: true,
		Cause:       "Loading failed, or a registration was refused, after the plugin used something that only the real OpenClaw or Node can give.",
		Consequence: "It may or may not happen on the host.",
		Remedy:      "Install `openclaw` beside the plugin or give `--sdk`, and move work that needs the host out of `register`.",
	}, {
		Name: "settings-not-checked", Severity: diag.Warning, Unchecked: true,
		Cause:       "`register` reads settings or environment variables that are absent, and failed with made-up values for them. It is a note if nothing suggests that they unlock a registration, or if `--plugin-config` was given.",
		Consequence: "What the plugin registers once it has them is not known.",
		Remedy:      "Give values that the plugin accepts, with `--plugin-config` or in the environment.",
	}, {
		Name: "sdk-stand-in", Severity: diag.Warning, OneCause: true, Unchecked: true,
		Cause:       "The plugin used a part of the SDK that the built-in one only imitates.",
		Consequence: "What it registers may differ on the host.",
		Remedy:      "Install `openclaw` beside the plugin, or give `--sdk`.",
	}, {
		Name: "runtime-stand-in", Severity: diag.Info, OneCause: true, Unchecked: true,
		Cause:       "While loading, the plugin called a service of `api.runtime` that needs a running OpenClaw.",
		Consequence: "What it registers may differ on the host.",
		Remedy:      "Call the service when it is needed, and not in `register`.",
	}, {
		Name: "unsupported-builtin", Severity: diag.Warning, Unchecked: true,
		Cause:       "The plugin used a part of Node that the embedded engine lacks.",
		Consequence: "What it registers may differ on the host.",
		Remedy:      "Use that part when it is needed, and not while loading.",
	}, {
		Name: "native-addon", Severity: diag.Warning, Unchecked: true,
		Cause:       "The plugin loads a native addon, which the embedded engine cannot run.",
		Consequence: "What it registers may differ on the host.",
		Remedy:      "Import the addon lazily.",
	}, {
		Name: "compressed-differently", Severity: diag.Info, Unchecked: true,
		Cause:       "The plugin compressed data while loading.",
		Consequence: "The bytes are valid, and not the same as Node's.",
		Remedy:      "Nothing, unless a registration depends on the exact bytes.",
	}, {
		Name: "not-confined", Severity: diag.Info, Unchecked: true,
		Cause:       "With `--engine node` nothing confines the plugin, so its side effects are not seen and its tools are not called.",
		Consequence: "Side effects while loading, and the order of `execute`'s arguments, were not checked.",
		Remedy:      "Validate on the embedded engine as well.",
	}, {
		Name: "engine-fault", Severity: diag.Warning, Unchecked: true,
		Cause:       "The embedded engine itself failed.",
		Consequence: "Nothing is known about what the plugin registers.",
		Remedy:      "Report it as a bug of this tool.",
	}},
	Run: noteUnloaded,
})

func noteUnloaded(p *Pass) {
	if len(p.Plugins) == 0 && p.Manifest != nil {
		p.Report(diag.Warningf("code-not-checked", "the plugin's code was not run, because OpenClaw would not get that far").
			WithFix("Mend the errors and validate again."))
	}
	if slices.ContainsFunc(p.loads(), func(l *registry.Loaded) bool { return l.Evidence != nil && l.Evidence.Engine == string(engine.Node) }) {
		p.Report(diag.Infof("not-confined", "side effects while loading, and the order of execute's arguments, are not checked on Node"))
	}
	for _, plugin := range p.Plugins {
		p.noteFailedTrial(plugin)
		if full := plugin.In(registry.Full); full.Status != registry.StatusLoaded {
			reason := "it did not finish loading"
			if full.Status == registry.StatusDisabled {
				reason = "it is disabled: " + full.Error
			}
			p.Report(diag.Warningf("code-not-checked", "not all that %s registers was checked, because %s", plugin.ID, reason)).PluginID = plugin.ID
		}
	}
}

func (p *Pass) noteFailedTrial(plugin *Plugin) {
	first, last := plugin.In(registry.Full), plugin.Loads[len(plugin.Loads)-1]
	if !last.IsTrial || last.Failure == nil || interpret(last.Failure, last).Code != "load-inconclusive" {
		return
	}
	problem := diag.Warningf("settings-not-checked", "what %s registers once it has %s was not checked, because made-up values gave: %s",
		plugin.ID, strings.Join(last.MadeUp, ", "), last.Error).At(last.Failure.Position).WithFix(giveConfig)
	isComplete := len(first.Registrations) > 0 && without(plugin.Contracts["tools"], first.Names("registerTool")) == ""
	if isComplete || plugin.Settings.Get("config") != nil {
		problem.Severity = diag.Info
	}
	p.Report(problem).PluginID = plugin.ID
}
