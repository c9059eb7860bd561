package validate

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/validate/rules"
	"openclaw/manifest"
)

// gather returns the facts about each package under the root.
func gather(ctx context.Context, options Options) (root string, passes []*rules.Pass, err error) {
	if root, err = filepath.Abs(options.Root); err != nil {
		return "", nil, err
	}
	root = pluginpath.Real(root)
	if options.Entry != "" && !pluginpath.Inside(root, pluginpath.Join(root, options.Entry)) {
		return "", nil, diag.Errorf("entry-outside-root", "entry must stay inside plugin root: %s", pluginpath.Join(root, options.Entry))
	}
	snapshot, err := discover.FromPath(root, discover.PathOptions{
		Config: options.Config, Bundled: options.Bundled, SDK: options.Engine.SDK, AsPublished: options.Publish, Entry: options.Entry,
	})
	if err != nil {
		return root, refused(root, diag.From(err, "no-plugin-found"), options), nil
	}
	if options.Hide != nil {
		options.Hide(snapshot.Secrets())
	}
	plugins, err := load(ctx, snapshot, options)
	if err != nil {
		return "", nil, err
	}
	passAt := func(dir string) *rules.Pass {
		at := slices.IndexFunc(passes, func(p *rules.Pass) bool { return p.Root == dir })
		if at < 0 {
			at, passes = len(passes), append(passes, newPass(dir, snapshot, options))
		}
		return passes[at]
	}
	for _, plugin := range plugins {
		pass := passAt(plugin.Root)
		pass.Plugins = append(pass.Plugins, plugin)
	}
	for _, finding := range snapshot.Findings() {
		pass := passAt(packageOf(finding.Source, root, passes))
		pass.Discovered = append(pass.Discovered, finding.Diagnostic)
	}
	return root, passes, nil
}

// packageOf returns the folder of the package that a path lies in: a known one, or else the folder in the root that leads to it.
func packageOf(path, root string, known []*rules.Pass) string {
	for _, pass := range known {
		if pluginpath.Inside(pass.Root, path) {
			return pass.Root
		}
	}
	if relative, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(relative) {
		first, _, _ := strings.Cut(relative, string(filepath.Separator))
		return pluginpath.Real(filepath.Join(root, first))
	}
	return known[0].Root
}

// refused describes a root in which the host admits nothing. In a folder of plugins, each is asked for its own reason.
func refused(root string, reason *diag.Diagnostic, options Options) (passes []*rules.Pass) {
	pass := newPass(root, nil, options)
	children, _ := os.ReadDir(root)
	for _, child := range children {
		dir := filepath.Join(root, child.Name())
		if _, err := os.Stat(filepath.Join(dir, manifest.FileName)); err != nil || pass.Manifest != nil || pass.Packaged("openclaw") != nil {
			continue
		}
		if _, err := discover.FromPath(dir, discover.PathOptions{Bundled: options.Bundled, AsPublished: options.Publish}); err != nil {
			passes = append(passes, refused(pluginpath.Real(dir), diag.From(err, "no-plugin-found"), options)...)
		}
	}
	if len(passes) > 0 {
		return passes
	}
	others := discover.Faults(root, discover.PathOptions{Bundled: options.Bundled, AsPublished: options.Publish, Entry: options.Entry})
	pass.Discovered = append([]*diag.Diagnostic{reason}, others...)
	return []*rules.Pass{pass}
}

func newPass(dir string, snapshot *discover.Snapshot, options Options) *rules.Pass {
	pass := &rules.Pass{Root: dir, Entry: options.Entry, Publish: options.Publish, Bundled: options.Bundled, Snapshot: snapshot}
	// Discovery has said why, if either cannot be read.
	pass.Manifest, _ = manifest.Read(dir)
	pass.Package, _ = manifest.ReadPackage(dir)
	return pass
}

// load runs the plugins together, so that clashes between them show, in each mode that the host would use.
func load(ctx context.Context, snapshot *discover.Snapshot, options Options) ([]*rules.Plugin, error) {
	admitted := snapshot.Plugins()
	modes := slices.DeleteFunc(slices.Clone(registry.Modes), func(mode registry.Mode) bool { return !slices.ContainsFunc(admitted, mode.UsedFor) })
	byMode, err := registry.Load(ctx, snapshot, admitted, modes, registry.Options{
		Engine: options.Engine, GrantSlots: true, ReadSchemas: true, ProbeTools: true, ConsoleOfFull: true, MakeUp: true,
	})
	if err != nil {
		return nil, err
	}
	plugins := make([]*rules.Plugin, len(admitted))
	for i, found := range admitted {
		plugin := &rules.Plugin{Plugin: found, MissingDependencies: found.MissingDependencies()}
		for m, mode := range modes {
			if mode.UsedFor(found) {
				plugin.Loads = append(plugin.Loads, byMode[m][i])
			}
		}
		plugin.Loads = append(plugin.Loads, plugin.Loads[0].Trials...)
		plugins[i] = plugin
	}
	return plugins, nil
}
