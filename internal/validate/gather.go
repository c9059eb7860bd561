package validate

import (
	"context"

	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/validate/rules"
)

// gather returns the facts about each package of a project.
func gather(ctx context.Context, p *project.Project) (passes []*rules.Pass, err error) {
	byRoot := map[string]*rules.Pass{}
	for _, folder := range p.Folders() {
		byRoot[folder.Root] = &rules.Pass{Folder: folder, Entry: p.Entry, Publish: p.Publish, Bundled: p.Bundled, Snapshot: p.Snapshot}
		passes = append(passes, byRoot[folder.Root])
	}
	if p.Refusal != nil {
		return passes, nil
	}
	loads, err := p.Load(ctx, registry.Options{ReadSchemas: true, ProbeTools: true, ConsoleOfFull: true, MakeUp: true})
	if err != nil {
		return nil, err
	}
	for i, plugin := range p.Plugins {
		pass := byRoot[plugin.Root]
		pass.Plugins = append(pass.Plugins, &rules.Plugin{Plugin: plugin, Loads: loads[i], MissingDependencies: plugin.MissingDependencies()})
	}
	return passes, nil
}
