package project

import (
	"context"
	"slices"

	"openclaw/internal/host/registry"
)

// Load runs the plugins together, so that clashes between them show, and returns each plugin's loads in the order of the modes.
// With no modes it takes those that the host uses for each plugin, full first, and adds the trials with made-up values.
func (p *Project) Load(ctx context.Context, options registry.Options, modes ...registry.Mode) ([][]*registry.Loaded, error) {
	asHost := len(modes) == 0
	if asHost {
		modes = slices.DeleteFunc(slices.Clone(registry.Modes), func(mode registry.Mode) bool { return !slices.ContainsFunc(p.Plugins, mode.UsedFor) })
	}
	byMode, err := registry.Load(ctx, p.Snapshot, p.Plugins, modes, p.LoadOptions(options))
	if err != nil {
		return nil, err
	}
	byPlugin := make([][]*registry.Loaded, len(p.Plugins))
	for i, plugin := range p.Plugins {
		for m, mode := range modes {
			if !asHost || mode.UsedFor(plugin) {
				byPlugin[i] = append(byPlugin[i], byMode[m][i])
			}
		}
		byPlugin[i] = append(byPlugin[i], byPlugin[i][0].Trials...)
	}
	return byPlugin, nil
}

// LoadOptions completes the options of a load with the project's own.
func (p *Project) LoadOptions(options registry.Options) registry.Options {
	options.Engine, options.Progress, options.GrantSlots = p.Engine, p.Progress, p.Snapshot.ByPath()
	return options
}

// WithSecrets returns the project as it runs, with its SecretRefs resolved.
func (p *Project) WithSecrets() (*Project, error) {
	snapshot, secrets, err := p.Snapshot.WithSecrets(p.Plugins)
	if err != nil || len(secrets) == 0 {
		return p, err
	}
	resolved := *p
	resolved.Snapshot, resolved.Plugins = snapshot, nil
	for _, plugin := range p.Plugins {
		resolved.Plugins = append(resolved.Plugins, snapshot.Find(plugin.ID))
	}
	if p.Hide != nil {
		p.Hide(secrets)
	}
	return &resolved, nil
}
