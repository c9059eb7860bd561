package validate

import (
	"cmp"
	"context"

	"openclaw/internal/controlui"
	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/validate/rules"
)

// gather returns the facts about each package of a project. The files are read while the plugins load.
func gather(ctx context.Context, p *project.Project) (passes []*rules.Pass, err error) {
	byRoot := map[string]*rules.Pass{}
	for _, folder := range p.Folders() {
		byRoot[folder.Root] = &rules.Pass{Folder: folder, Release: p.Release, Entry: p.Entry, Publish: p.Publish, Bundled: p.Bundled, Snapshot: p.Snapshot}
		passes = append(passes, byRoot[folder.Root])
	}
	plugins := make([]*rules.Plugin, len(p.Plugins))
	for i, plugin := range p.Plugins {
		plugins[i] = &rules.Plugin{Plugin: plugin}
		byRoot[plugin.Root].Plugins = append(byRoot[plugin.Root].Plugins, plugins[i])
	}
	read := make(chan error)
	go func() { read <- readFiles(ctx, passes, p) }()
	var loads [][]*registry.Loaded
	if p.Refusal == nil {
		loads, err = p.Load(ctx, registry.Options{ReadSchemas: true, ProbeTools: true, Audit: true, ConsoleOfFull: true, MakeUp: true})
	}
	if err = cmp.Or(err, <-read); err != nil {
		return nil, err
	}
	for i, plugin := range plugins {
		plugin.Loads, plugin.MissingDependencies = loads[i], plugin.Plugin.MissingDependencies()
		if pass := byRoot[plugin.Root]; pass.Manifest != nil && loads[i][0].Evidence != nil {
			plugin.Undeclared = declare.Missing(pass.Declared(), loads[i])
		}
	}
	return passes, nil
}

// readFiles gathers the facts that need no load.
func readFiles(ctx context.Context, passes []*rules.Pass, p *project.Project) (err error) {
	for _, pass := range passes {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := readImports(ctx, pass, p); err != nil {
			return err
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
	return nil
}
