// Package inspect says what plugins are and what they register, in the host's terms and in ours.
package inspect

import (
	"context"

	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

// Declared reports on plugins from their files alone. It starts no engine.
func Declared(snapshot *discover.Snapshot, plugins ...*discover.Plugin) []*Report {
	reports := make([]*Report, len(plugins))
	for i, plugin := range plugins {
		record, diagnostics := plugin.Inspect()
		reports[i] = newReport(snapshot, &registry.Loaded{Plugin: *plugin}, record, diagnostics)
	}
	return reports
}

// Runtime takes the host's fields from tool-discovery mode, as the host does, and what was registered from full mode.
func Runtime(ctx context.Context, p *project.Project) (reports []*Report, err error) {
	// Full mode is the slower, so it starts first.
	byPlugin, err := p.Load(ctx, registry.Options{KeepSecrets: true}, registry.Full, registry.ToolDiscovery)
	for _, loads := range byPlugin {
		reports = append(reports, loadedReport(p.Snapshot, loads[1], loads[0]))
	}
	return reports, err
}

// InModes returns, for each plugin, a report from each of the modes.
func InModes(ctx context.Context, p *project.Project, modes ...registry.Mode) ([]ByMode, error) {
	byPlugin, err := p.Load(ctx, registry.Options{KeepSecrets: true}, modes...)
	reports := make([]ByMode, len(byPlugin))
	for i, loads := range byPlugin {
		for _, loaded := range loads {
			reports[i] = append(reports[i], loadedReport(p.Snapshot, loaded, loaded))
		}
	}
	return reports, err
}
