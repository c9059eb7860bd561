package validate

import (
	"context"

	"openclaw/internal/controlui"
	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/validate/rules"
)

// gather returns the facts about each package of a project.
func gather(ctx context.Context, p *project.Project) (passes []*rules.Pass, err error) {
	byRoot := map[string]*rules.Pass{}
	for _, folder := range p.Folders() {
		byRoot[folder.Root] = &rules.Pass{Folder: folder, Release: p.Release, Entry: p.Entry, Publish: p.Publish, Bundled: p.Bundled, Snapshot: p.Snapshot}
		passes = append(passes, byRoot[folder.Root])
	}
	if p.Refusal == nil {
		loads, err := p.Load(ctx, registry.Options{ReadSchemas: true, ProbeTools: true, Audit: true, ConsoleOfFull: true, MakeUp: true})
		if err != nil {
			return nil, err
		}
		for i, plugin := range p.Plugins {
			pass, loaded := byRoot[plugin.Root], &rules.Plugin{Plugin: plugin, Loads: loads[i], MissingDependencies: plugin.MissingDependencies()}
			if pass.Manifest != nil && loads[i][0].Evidence != nil {
				loaded.Undeclared = declare.Missing(pass.Declared(), loads[i])
			}
			pass.Plugins = append(pass.Plugins, loaded)
		}
	}
	for _, pass := range passes {
		if err := readImports(ctx, pass, p); err != nil {
			return nil, err
		}
		pass.Named = namedFiles(pass)
		pass.DroppedSkills = droppedSkills(pass)
		if pass.Package == nil {
			continue
		}
		pass.BuiltOnInstall = builtOnInstall(pass)
		if p.Publish {
			readArchive(pass)
		}
		if pass.ControlUI, err = controlui.Compile(pass.Package.JSON, pass.Declared(), p.Engine.SDK, func(string) {}); err != nil {
			pass.ControlUIFailure = diag.From(err, "control-ui-failed")
		}
		pass.ControlUIWritten = pass.ControlUI != nil && pass.ControlUI.IsWritten()
	}
	return passes, nil
}
