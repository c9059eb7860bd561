package project

import (
	"context"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/engine/confine"
	"openclaw/internal/jsonedit"
)

// Metadata is what defineToolPlugin recorded, or else what the entry calls itself, under "other".
type Metadata struct {
	Value    *jsonedit.Value
	Warnings []*diag.Diagnostic
	Evidence engine.Evidence
}

// LoadMetadata imports one entry, and does not let it register. It needs no manifest. After an error only the warnings are set.
func (p *Project) LoadMetadata(ctx context.Context, entry string) (Metadata, error) {
	options := p.Engine
	options.Root = p.Root
	metadata, err := importEntry(ctx, entry, options)
	if err == nil || !slices.Contains([]string{"plugin-threw", "process-exit"}, diag.From(err, "").Code) {
		return metadata, err
	}
	// The plugin may insist on a variable that it was not shown.
	if options.Env, options.Console = confine.Masks(), nil; len(options.Env) == 0 {
		return metadata, err
	}
	return importEntry(ctx, entry, options)
}

func importEntry(ctx context.Context, entry string, options engine.Options) (metadata Metadata, err error) {
	session, err := engine.Start(options)
	if err != nil {
		return metadata, err
	}
	defer session.Close()
	session.Expect(entry)
	err = session.Call(ctx, "metadata", map[string]string{"entry": entry}, &metadata.Value)
	metadata.Warnings, metadata.Evidence = session.Warnings(), session.Evidence()
	return metadata, err
}
