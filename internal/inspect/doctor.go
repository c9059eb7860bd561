package inspect

import (
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

// Health has the fields of the host's `plugins doctor --json`, followed by ours.
type Health struct {
	OK                    bool           `json:"ok"`
	PluginErrors          []PluginError  `json:"pluginErrors"`
	Diagnostics           diag.HostList  `json:"diagnostics"`
	SourceShadowing       diag.HostList  `json:"sourceShadowing"`
	Compatibility         []Notice       `json:"compatibility"`
	ConfigurationWarnings []string       `json:"configurationWarnings"`
	Plugins               []PluginHealth `json:"plugins"`
	// NotChecked says what this report is silent about.
	NotChecked []*diag.Diagnostic `json:"notChecked"`
}

// A PluginError is a plugin that failed to load.
type PluginError struct {
	ID           string `json:"id"`
	FailurePhase string `json:"failurePhase,omitempty"`
	Error        string `json:"error"`
	Source       string `json:"source"`
}

// PluginHealth is one plugin's line in the inventory.
type PluginHealth struct {
	ID       string          `json:"id"`
	Version  string          `json:"version,omitempty"`
	Origin   discover.Origin `json:"origin"`
	Status   string          `json:"status"`
	Reason   string          `json:"reason,omitempty"`
	Shape    string          `json:"shape"`
	Signals  []Signal        `json:"signals"`
	Evidence *Evidence       `json:"evidence,omitempty"`
}

// A Signal is a verdict on a plugin's compatibility with the host.
type Signal struct {
	Code     string        `json:"code"`
	Severity diag.Severity `json:"severity"`
	Message  string        `json:"message"`
}

// Doctor loads the plugins in discovery mode, as the host's doctor does. Those that OpenClaw ships are only listed.
func Doctor(ctx context.Context, p *project.Project) (*Health, error) {
	snapshot, plugins, outside := p.Snapshot, p.Plugins, *p
	others := slices.DeleteFunc(slices.Clone(plugins), (*discover.Plugin).IsShipped)
	outside.Plugins = others
	loaded, err := InModes(ctx, &outside, registry.Discovery)
	if err != nil {
		return nil, err
	}
	h := &Health{
		PluginErrors: []PluginError{}, Compatibility: []Notice{}, ConfigurationWarnings: []string{}, Plugins: []PluginHealth{},
		NotChecked: append([]*diag.Diagnostic{}, snapshot.Notes()...),
	}
	if len(others) < len(plugins) {
		h.NotChecked = append(h.NotChecked, diag.Infof("not-checked", "the plugins that OpenClaw ships were not loaded, so clashes with what they register are not shown"))
	}
	for _, finding := range snapshot.Findings() {
		if snapshot.Find(finding.PluginID) == nil {
			h.Diagnostics = append(h.Diagnostics, finding)
		}
	}
	for _, plugin := range plugins {
		if at := slices.Index(others, plugin); at >= 0 {
			h.add(loaded[at][0])
		} else {
			h.add(Declared(snapshot, plugin)[0])
		}
	}
	if len(plugins) == len(snapshot.Plugins()) {
		h.addStaleIDs(snapshot)
	}
	h.OK = len(h.PluginErrors)+len(h.ConfigurationWarnings) == 0 && !slices.ContainsFunc(h.Diagnostics, failsDoctor) &&
		!slices.ContainsFunc(h.Compatibility, func(n Notice) bool { return n.Severity == "warn" })
	return h, nil
}

func (h *Health) addStaleIDs(snapshot *discover.Snapshot) {
	stale, certain := snapshot.StaleIDs()
	for _, named := range stale {
		message := named[0] + ": plugin not found: " + named[1]
		if certain {
			h.ConfigurationWarnings = append(h.ConfigurationWarnings, "- "+message+" (stale config entry ignored; remove it from plugins config)")
		} else {
			h.NotChecked = append(h.NotChecked, diag.Infof("not-checked", "%s, unless OpenClaw ships it", message))
		}
	}
}

// ourOwnWarnings are about what the host does not look at, or about our own reach.
var ourOwnWarnings = []string{
	"write-while-loading", "network-while-loading", "process-while-loading", "late-registration", "removed-method",
	"sdk-stand-in", "runtime-stand-in", "unsupported-builtin", "native-addon", "config-not-fully-checked",
	"tool-dropped", "tool-shadowed", "invalid-agent-tool", "unenforced-tool-selection", "tab-without-route", "tab-field-ignored",
	"discussion-provider-unused", "ignored-in-setup", "bundled-package-name", "process-exit", "compressed-differently",
}

// IsAdvice reports whether a diagnostic is one that the host would not give.
func IsAdvice(code string, severity diag.Severity) bool {
	return severity == diag.Info || slices.Contains(ourOwnWarnings, code)
}

// failsDoctor holds for what the host's doctor would report too. Our own advice does not fail it.
func failsDoctor(f *diag.Diagnostic) bool {
	return !IsAdvice(f.Code, f.Severity)
}

func (h *Health) add(r *Report) {
	if r.Status() == string(registry.StatusError) {
		h.PluginErrors = append(h.PluginErrors, PluginError{r.Loaded.ID, r.Plugin.Get("failurePhase").Text(), r.Plugin.Get("error").Text(), r.Loaded.Source})
	}
	for _, finding := range r.Diagnostics {
		// An override that the operator chose matters only if the plugin that won is broken.
		if finding.Code != "duplicate-plugin-id" || r.Loaded.Origin != discover.Config {
			h.Diagnostics = append(h.Diagnostics, finding)
		} else if r.Status() == string(registry.StatusError) {
			h.SourceShadowing = append(h.SourceShadowing, finding)
		}
	}
	h.Compatibility = append(h.Compatibility, r.Compatibility...)
	h.Plugins = append(h.Plugins, PluginHealth{
		ID: r.Loaded.ID, Version: r.Plugin.Get("version").Text(), Origin: r.Loaded.Origin, Status: r.Status(),
		Reason: r.Loaded.Activation.Reason, Shape: r.Shape, Signals: r.Signals, Evidence: r.Evidence,
	})
}
