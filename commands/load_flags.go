package commands

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/redact"
)

// loadFlags are those of every command that loads plugins into the gateway.
type loadFlags struct {
	engine       engine.Options
	pluginConfig string
	bundled      bool
}

// A selection is the plugins that a command was pointed at.
type selection struct {
	snapshot *discover.Snapshot
	plugins  []*discover.Plugin
	byPath   bool
}

func (f *loadFlags) add(command *cobra.Command) {
	addEngineFlags(command, (*string)(&f.engine.Engine), &f.engine.SDK, &f.engine.Timeout)
	command.Flags().StringVar(&f.pluginConfig, "plugin-config", "", "the plugin's config, as `JSON` or @file")
	command.Flags().BoolVar(&f.bundled, "bundled", false, "treat the plugin as shipped with OpenClaw, and so trusted")
}

// choose finds the plugin named by an id or a path. With no name it is all of the host's, or else the working directory.
func (f *loadFlags) choose(args []string, all bool) (*selection, error) {
	config, err := f.config()
	if err != nil {
		return nil, err
	}
	name := append(args, ".")[0]
	switch {
	case len(args) == 0 && all:
		return f.allOfHost(config)
	case all || looksLikePath(name):
		return f.atPath(name, config)
	}
	chosen, err := f.withID(name, config)
	if _, statErr := os.Stat(name); err != nil && statErr == nil && diag.From(err, "").Code == "plugin-not-found" {
		return f.atPath(name, config)
	}
	return chosen, err
}

// looksLikePath leaves out ids such as @scope/name and pack/entry, which count as paths only if no plugin has them.
func looksLikePath(name string) bool {
	return name == "" || strings.HasPrefix(name, ".") || filepath.IsAbs(name) || os.IsPathSeparator(name[len(name)-1])
}

func (f *loadFlags) atPath(path string, config *jsonedit.Value) (*selection, error) {
	snapshot, err := discover.FromPath(path, discover.PathOptions{Config: config, Bundled: f.bundled})
	if err != nil {
		return nil, err
	}
	return &selection{snapshot, snapshot.Plugins(), true}, nil
}

func (f *loadFlags) withID(id string, config *jsonedit.Value) (*selection, error) {
	snapshot, err := discover.Load(os.Getenv, discover.LoadOptions{SDK: f.engine.SDK, Only: id})
	if err != nil {
		return nil, err
	}
	plugin := snapshot.Find(id)
	if plugin == nil {
		return nil, pluginNotFound(id, snapshot)
	}
	if config != nil || f.bundled {
		snapshot = snapshot.With(plugin.ID, discover.Override{Config: config, Bundled: f.bundled})
	}
	return &selection{snapshot, []*discover.Plugin{snapshot.Find(id)}, false}, nil
}

func pluginNotFound(id string, snapshot *discover.Snapshot) error {
	reasons := []string{"`openclaw plugins list` shows the ids. To name a folder, give its path."}
	for _, problem := range snapshot.Diagnostics() {
		reasons = append(reasons, problem.Error())
	}
	return diag.Errorf("plugin-not-found", "Plugin not found: %s", id).WithFix("%s", strings.Join(reasons, "\n"))
}

func (f *loadFlags) allOfHost(config *jsonedit.Value) (*selection, error) {
	if config != nil || f.bundled {
		return nil, diag.Errorf("usage", "--plugin-config and --bundled need a plugin's id or path")
	}
	snapshot, err := discover.Load(os.Getenv, discover.LoadOptions{SDK: f.engine.SDK})
	if err != nil {
		return nil, err
	}
	return &selection{snapshot, snapshot.Plugins(), false}, nil
}

func (f *loadFlags) config() (*jsonedit.Value, error) {
	return objectFlag("--plugin-config", f.pluginConfig)
}

// objectFlag reads JSON or @file as JSON5, the syntax of the host's own config. It gives nil for a flag that is not set.
func objectFlag(name, text string) (*jsonedit.Value, error) {
	if text == "" {
		return nil, nil
	}
	document, err := jsonedit.Parse(name, text, jsonedit.JSON5)
	if file, isFile := strings.CutPrefix(text, "@"); isFile {
		document, err = jsonedit.ReadFile(file, jsonedit.JSON5)
	}
	if err != nil {
		// The line may hold a secret, and nothing is known about it yet.
		problem := diag.From(err, "unreadable-file")
		if problem.LineText = ""; exists(text) {
			problem = problem.WithFix("To read the file, write %s @%s.", name, text)
		}
		return nil, problem
	}
	if document.Root.Kind() != jsonedit.Object {
		return nil, diag.Errorf("usage", "%s must be a JSON object, not of type %s", name, document.Root.Kind())
	}
	return document.Root, nil
}

func (f *loadFlags) gatewayOptions(out *output, chosen *selection) registry.Options {
	options := registry.Options{Engine: f.engine, GrantSlots: chosen.byPath, KeepSecrets: true, Progress: out.progress}
	options.Engine.Console = out.messages
	return options
}

// secrets are those of every plugin, since each can read the others' config through api.config.
func (s *selection) secrets() []redact.Secret {
	return s.snapshot.Secrets()
}
