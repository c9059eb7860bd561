package gateway

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project/discover"
)

// Select returns the plugins that the host would start, and notes on why it would not start the others.
// Plugins that the user has named are all served, and the notes warn of those that the host would leave.
func Select(snapshot *discover.Snapshot, mode registry.Mode, named bool) (plugins []*discover.Plugin, notes []*diag.Diagnostic) {
	planned := snapshot.Plan(discover.Trigger{Kind: discover.Startup}).PluginIDs
	for _, plugin := range snapshot.Plugins() {
		starts := slices.Contains(planned, plugin.ID)
		if mode != registry.Full {
			starts = plugin.Activation.Enabled && mode.UsedFor(plugin)
		}
		if starts || named {
			plugins = append(plugins, plugin)
		}
		reason, fix := whyNotStarted(plugin, mode)
		switch {
		case starts:
		case named:
			notes = append(notes, diag.Warningf("not-started", "%s is served here, but OpenClaw would not start it: %s", plugin.ID, reason).WithFix("%s", fix))
		case plugin.Origin != discover.Bundled || plugin.Activation.Explicit:
			notes = append(notes, diag.Infof("not-started", "%s was not started: %s", plugin.ID, reason).WithFix("%s", fix))
		}
	}
	return plugins, notes
}

func whyNotStarted(plugin *discover.Plugin, mode registry.Mode) (reason, fix string) {
	switch {
	case !plugin.Activation.Enabled:
		return "it is disabled (" + plugin.Activation.Reason + ")", ""
	case plugin.BundleFormat != "":
		return "it is a bundle, which has no code to run", ""
	case !mode.UsedFor(plugin):
		return "the " + string(mode) + " mode is for the set-up of channels", ""
	case plugin.Origin != discover.Bundled && !plugin.Activation.Explicit:
		return "the config has not chosen it", "Set plugins.entries." + plugin.ID + ".enabled to true."
	case len(plugin.Channels) > 0:
		return "none of its channels is configured", ""
	}
	return "nothing in its manifest or the config calls for it at start", `If it should always run, set "activation": {"onStartup": true} in its manifest.`
}
