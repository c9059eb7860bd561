package build

import (
	"context"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/engine/confine"
	"openclaw/internal/jsonedit"
)

// loadMetadata runs the entry and returns what defineToolPlugin recorded, or else what the entry calls itself, under "other".
func loadMetadata(ctx context.Context, p *source) (*jsonedit.Value, []*diag.Diagnostic, error) {
	options := p.Engine
	options.Root = p.Root
	metadata, warnings, err := runEntry(ctx, p, options)
	if err == nil || !slices.Contains([]string{"plugin-threw", "process-exit"}, diag.From(err, "").Code) {
		return metadata, warnings, err
	}
	// The plugin may insist on a variable that it was not shown.
	if options.Env, options.Console = confine.Masks(), nil; len(options.Env) == 0 {
		return nil, warnings, err
	}
	return runEntry(ctx, p, options)
}

func runEntry(ctx context.Context, p *source, options engine.Options) (*jsonedit.Value, []*diag.Diagnostic, error) {
	session, err := engine.Start(options)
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
	if evidence := session.Evidence(); evidence.Grade == engine.Approximate {
		return nil, warnings, approximate(evidence)
	}
	return metadata, warnings, nil
}

func approximate(evidence engine.Evidence) error {
	problem := diag.Errorf("approximate-result", "the manifest cannot be derived, because loading the plugin used stand-ins for %s", strings.Join(evidence.StandIns, ", "))
	if evidence.SDK == "built-in" && slices.ContainsFunc(evidence.StandIns, func(name string) bool { return strings.Contains(name, "plugin-sdk") }) {
		problem.Fix = "Install openclaw in the plugin's folder, or name an installed copy with --sdk."
	}
	return problem
}
