// Package inspect says what plugins are and what they register, in the host's terms and in ours.
package inspect

import (
	"context"

	"openclaw/internal/host/registry"
	"openclaw/internal/project/discover"
)

// Declared reports on plugins from their files alone. It starts no engine.
func Declared(snapshot *discover.Snapshot, plugins []*discover.Plugin) []*Report {
	reports := make([]*Report, len(plugins))
	for i, plugin := range plugins {
		record, diagnostics := plugin.Inspect()
		reports[i] = newReport(snapshot, &registry.Loaded{Plugin: *plugin}, record, diagnostics)
	}
	return reports
}

// Runtime takes the host's fields from tool-discovery mode, as the host does, and what was registered from full mode.
func Runtime(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin, options registry.Options) ([]*Report, error) {
	// Full mode is the slower, so it starts first.
	loaded, err := registry.Load(ctx, snapshot, plugins, []registry.Mode{registry.Full, registry.ToolDiscovery}, options)
	if err != nil {
		return nil, err
	}
	reports := make([]*Report, len(plugins))
	for i := range plugins {
		reports[i] = loadedReport(snapshot, loaded[1][i], loaded[0][i])
	}
	return reports, nil
}

// InModes returns, for each plugin, a report from each of the modes.
func InModes(ctx context.Context, snapshot *discover.Snapshot, plugins []*discover.Plugin, modes []registry.Mode, options registry.Options) ([]ByMode, error) {
	loaded, err := registry.Load(ctx, snapshot, plugins, modes, options)
	if err != nil {
		return nil, err
	}
	reports := make([]ByMode, len(plugins))
	for _, inMode := range loaded {
		for i, plugin := range inMode {
			reports[i] = append(reports[i], loadedReport(snapshot, plugin, plugin))
		}
	}
	return reports, nil
}
