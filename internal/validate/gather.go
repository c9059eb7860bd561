package validate

import (
	"context"
	"path/filepath"
	"slices"

	"openclaw/internal/check"
	"openclaw/internal/diag"
	"openclaw/internal/discover"
	"openclaw/internal/gateway"
	"openclaw/internal/pluginpath"
	"openclaw/manifest"
)

// gather returns the facts about each package under the root.
func gather(ctx context.Context, options Options) (root string, passes []*check.Pass, err error) {
	if root, err = filepath.Abs(options.Root); err != nil {
		return "", nil, err
	}
	root = pluginpath.Real(root)
	snapshot, err := discover.FromPath(root, discover.PathOptions{
		Config: options.Config, Bundled: options.Bundled, SDK: options.Engine.SDK, AsPublished: options.Publish,
	})
	if err != nil {
		pass := newPass(root, nil, options)
		pass.Discovered = []*diag.Diagnostic{diag.From(err, "no-plugin-found")}
		return root, []*check.Pass{pass}, nil
	}
	if options.Hide != nil {
		options.Hide(snapshot.Secrets())
	}
	plugins, err := load(ctx, snapshot, options)
	if err != nil {
		return "", nil, err
	}
	passAt := func(dir string) *check.Pass {
		at := slices.IndexFunc(passes, func(p *check.Pass) bool { return p.Root == dir })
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
		pass := passAt(passes[0].Root)
		pass.Discovered = append(pass.Discovered, finding.Diagnostic)
	}
	return root, passes, nil
}

func newPass(dir string, snapshot *discover.Snapshot, options Options) *check.Pass {
	pass := &check.Pass{Root: dir, Publish: options.Publish, Bundled: options.Bundled, Snapshot: snapshot}
	// Discovery has said why, if either cannot be read.
	pass.Manifest, _ = manifest.Read(dir)
	pass.Package, _ = manifest.ReadPackage(dir)
	return pass
}

// load runs the plugins together, so that clashes between them show, in each mode that the host would use.
func load(ctx context.Context, snapshot *discover.Snapshot, options Options) ([]*check.Plugin, error) {
	admitted := snapshot.Plugins()
	modes := slices.DeleteFunc(slices.Clone(gateway.Modes), func(mode gateway.Mode) bool { return !slices.ContainsFunc(admitted, mode.UsedFor) })
	byMode, err := gateway.Load(ctx, snapshot, admitted, modes, gateway.Options{Engine: options.Engine, GrantSlots: true, ReadSchemas: true})
	if err != nil {
		return nil, err
	}
	plugins := make([]*check.Plugin, len(admitted))
	for i, found := range admitted {
		plugins[i] = &check.Plugin{Plugin: found}
		for m, mode := range modes {
			if mode.UsedFor(found) {
				plugins[i].Loads = append(plugins[i].Loads, byMode[m][i])
			}
		}
	}
	return plugins, nil
}
