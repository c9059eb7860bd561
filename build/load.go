package build

import (
	"context"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/pluginpath"
)

// loadMetadata runs the entry and returns what defineToolPlugin recorded.
func loadMetadata(ctx context.Context, p *project, options Options, observe func(path string)) (*jsonedit.Value, []*diag.Diagnostic, error) {
	session, err := engine.Start(engine.Options{
		Engine: engine.Kind(options.Engine), Root: pluginpath.Real(p.root), SDK: options.SDK,
		Timeout: options.Timeout, Console: options.Console, Observe: observe,
	})
	if err != nil {
		return nil, nil, err
	}
	defer session.Close()

	var metadata *jsonedit.Value
	err = session.Call(ctx, "metadata", map[string]string{"entry": p.entry}, &metadata)
	warnings := session.Warnings()
	if err != nil {
		return nil, warnings, err
	}
	if metadata == nil {
		return nil, warnings, diag.Errorf("not-a-tool-plugin", "plugin entry does not expose tool or feature authoring metadata: %s", p.recordedEntry).
			At(session.DefaultExportPosition(p.entry)).
			WithFix("Export the result of defineToolPlugin, from openclaw/plugin-sdk/tool-plugin, as the default.")
	}
	if evidence := session.Evidence(); evidence.Grade == engine.Approximate {
		return nil, warnings, diag.Errorf("approximate-result", "the manifest cannot be derived, because loading the plugin used stand-ins for %s",
			strings.Join(evidence.StandIns, ", "))
	}
	return metadata, warnings, nil
}
