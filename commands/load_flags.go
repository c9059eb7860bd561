package commands

import (
	"strings"

	"github.com/spf13/cobra"

	"openclaw/internal/diag"
	"openclaw/internal/discover"
	"openclaw/internal/engine"
	"openclaw/internal/gateway"
	"openclaw/internal/jsonedit"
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
	addEngineFlags(command, &f.engine.SDK, &f.engine.Timeout)
	command.Flags().StringVar(&f.pluginConfig, "plugin-config", "", "the plugin's config, as `JSON` or @file")
	command.Flags().BoolVar(&f.bundled, "bundled", false, "treat the plugin as shipped with OpenClaw, and so trusted")
}

func (f *loadFlags) choose(_ *cobra.Command, args []string, _ bool) (*selection, error) {
	config, err := f.config()
	if err != nil {
		return nil, err
	}
	snapshot, err := discover.FromPath(append(args, ".")[0], discover.PathOptions{Config: config, Bundled: f.bundled})
	if err != nil {
		return nil, err
	}
	return &selection{snapshot, snapshot.Plugins(), true}, nil
}

// config reads --plugin-config as JSON5, the syntax of the host's own config.
func (f *loadFlags) config() (*jsonedit.Value, error) {
	if f.pluginConfig == "" {
		return nil, nil
	}
	document, err := jsonedit.Parse("--plugin-config", f.pluginConfig, jsonedit.JSON5)
	if file, isFile := strings.CutPrefix(f.pluginConfig, "@"); isFile {
		document, err = jsonedit.ReadFile(file, jsonedit.JSON5)
	}
	if err != nil {
		// The line may hold a secret, and nothing is known about it yet.
		problem := diag.From(err, "unreadable-file")
		problem.LineText = ""
		return nil, problem
	}
	if document.Root.Kind() != jsonedit.Object {
		return nil, diag.Errorf("usage", "--plugin-config must be a JSON object, not of type %s", document.Root.Kind())
	}
	return document.Root, nil
}

func (f *loadFlags) gatewayOptions(out *output, chosen *selection) gateway.Options {
	options := gateway.Options{Engine: f.engine, GrantSlots: chosen.byPath, Progress: out.progress}
	options.Engine.Console = out.messages
	return options
}

func (s *selection) secrets() []string {
	if len(s.plugins) == 1 {
		return s.plugins[0].Secrets()
	}
	return s.snapshot.Secrets()
}
