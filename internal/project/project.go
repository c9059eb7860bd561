// Package project reads the plugins that a command is pointed at, once, and loads them.
package project

import (
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/program"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/redact"
	"openclaw/internal/release"
	"openclaw/manifest"
)

// Options say which plugins to read, and how to load them.
type Options struct {
	// Root is a plugin's folder, a folder of plugins or an entry file. Empty means the working directory.
	Root string
	// MoreRoots are read together with Root.
	MoreRoots []string
	// Entry, relative to Root, takes the place of the entries that package.json lists.
	Entry string
	// Target is the version of OpenClaw to follow. Empty means that of the SDK in use, or else the newest known.
	Target string
	// AnyRange admits a plugin whatever releases it declares.
	AnyRange bool
	// Config is the plugin's config, or nil.
	Config *jsonedit.Value
	// Channels is the config of the plugins' one channel, or that of each channel by its id. A Project has it by id.
	Channels *jsonedit.Value
	// Publish takes the compiled entries, as an install does. Bundled trusts the plugin.
	Publish, Bundled bool
	// AllowConversation grants the hooks that see the conversation.
	AllowConversation bool
	Engine            engine.Options
	// Hide, if set, is given the secrets of every plugin as soon as they are known.
	Hide func([]redact.Secret)
	// Progress, if set, is called after each plugin has run in one mode, from one goroutine at a time.
	Progress func(done, total int)
}

// A Project is an author's folder or the host's config, as it was at one moment.
type Project struct {
	// Options has a real path as its Root, unless the project is the host's.
	Options
	// Release is the one that is followed.
	Release release.Release
	// UnknownSDK is the folder of the SDK in use, if we have no data on its release.
	UnknownSDK string
	// Snapshot is nil if the host would admit no plugin. Refusal then says why.
	Snapshot *discover.Snapshot
	Refusal  *diag.Diagnostic
	// Plugins are those that were asked for.
	Plugins []*discover.Plugin

	// Files has every manifest and package.json that was read.
	Files *manifest.Reader
}

// Open reads the plugins at the roots, and no host config. What is wrong with them is in the project, and is no error.
func Open(options Options) (*Project, error) {
	root, err := filepath.Abs(options.Root)
	if err != nil {
		return nil, err
	}
	p := &Project{Options: options, Files: new(manifest.Reader)}
	p.Root = pluginpath.Real(root)
	if entry := pluginpath.Join(p.Root, p.Entry); !pluginpath.Inside(p.Root, entry) {
		return nil, diag.Errorf("entry-outside-root", "entry must stay inside plugin root: %s", pluginpath.Real(entry))
	}
	if err := p.chooseRelease(installedBeside(p.Root)); err != nil {
		return nil, err
	}
	snapshot, err := discover.FromPaths(append([]string{root}, p.MoreRoots...), p.pathOptions())
	if err != nil {
		p.Refusal = diag.From(err, "no-plugin-found")
		return p, nil
	}
	if p.Channels != nil {
		if snapshot, err = p.withChannels(snapshot); err != nil {
			return nil, err
		}
	}
	return p.choose(snapshot, snapshot.Plugins()), nil
}

// OpenLoadable is Open for a command that has nothing to do without a plugin.
func OpenLoadable(options Options) (*Project, error) {
	p, err := Open(options)
	if err == nil && p.Refusal != nil {
		return nil, p.Refusal
	}
	return p, err
}

// OfHost reads the host's config, and takes the plugin with an id or, with none, all of them.
func OfHost(options Options, id string) (*Project, error) {
	if options.Channels != nil {
		return nil, diag.Errorf("usage", "--channel-config needs a plugin's folder").WithFix("To start the accounts of OpenClaw's config, use `openclaw gateway run`.")
	}
	overrides := options.Config != nil || options.Bundled
	if overrides && id == "" {
		return nil, diag.Errorf("usage", "--plugin-config and --bundled need a plugin's id or path")
	}
	p := &Project{Options: options}
	if err := p.chooseRelease(discover.InstallationOnPath(os.Getenv("PATH"))); err != nil {
		return nil, err
	}
	snapshot, err := discover.Load(os.Getenv, discover.LoadOptions{SDK: options.Engine.SDK, Release: p.Release, Target: p.Target != "", Only: id})
	if err != nil {
		return nil, err
	}
	if id == "" {
		return p.choose(snapshot, snapshot.Plugins()), nil
	}
	plugin := snapshot.Find(id)
	if plugin == nil {
		reasons := []string{program.Hint("`openclaw plugins list` shows the ids. To name a folder, give its path.")}
		for _, problem := range snapshot.Diagnostics() {
			reasons = append(reasons, problem.Error())
		}
		return nil, diag.Errorf("plugin-not-found", "Plugin not found: %s", id).WithFix("%s", strings.Join(reasons, "\n"))
	}
	if overrides {
		snapshot = snapshot.With(plugin.ID, discover.Override{Config: options.Config, Bundled: options.Bundled})
	}
	return p.choose(snapshot, []*discover.Plugin{snapshot.Find(id)}), nil
}

// Named opens a path, or takes the host's plugin with that id. A name such as @scope/name is a path only if no plugin has it.
func Named(options Options, name string) (*Project, error) {
	if name != "" && !strings.HasPrefix(name, ".") && !filepath.IsAbs(name) && !os.IsPathSeparator(name[len(name)-1]) {
		p, err := OfHost(options, name)
		if _, absent := os.Stat(name); err == nil || absent != nil || diag.From(err, "").Code != "plugin-not-found" {
			return p, err
		}
	}
	options.Root = name
	return OpenLoadable(options)
}

// WithDraft returns the project as it would be with another manifest and these entry files.
func (p *Project) WithDraft(draft *jsonedit.Value, entries []string) (*Project, error) {
	snapshot, err := discover.FromDraft(p.Root, entries, draft, p.pathOptions())
	if err != nil {
		return nil, err
	}
	return new(*p).choose(snapshot, snapshot.Plugins()), nil
}

func (p *Project) pathOptions() discover.PathOptions {
	return discover.PathOptions{Config: p.Config, Bundled: p.Bundled, SDK: p.Engine.SDK, Release: p.Release, AnyRange: p.AnyRange, AsPublished: p.Publish, Entry: p.Entry, Files: p.Files}
}

func (p *Project) choose(snapshot *discover.Snapshot, plugins []*discover.Plugin) *Project {
	if p.AllowConversation {
		for _, plugin := range plugins {
			hooks := plugin.Settings.Get("hooks").CopyObject().Set("allowConversationAccess", jsonedit.NewBool(true))
			snapshot = snapshot.With(plugin.ID, discover.Override{Hooks: hooks})
		}
		for i, plugin := range plugins {
			plugins[i] = snapshot.Find(plugin.ID)
		}
	}
	if p.Snapshot, p.Plugins, p.Refusal = snapshot, plugins, nil; p.Hide != nil {
		// Each plugin can read the others' config through api.config.
		p.Hide(snapshot.Secrets())
	}
	return p
}
