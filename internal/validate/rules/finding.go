package rules

import (
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
)

// A Finding is a diagnostic about one package.
type Finding struct {
	*diag.Diagnostic
	// PluginID is empty if the package has no id that could be read.
	PluginID string `json:"pluginId,omitempty"`
	// Edits are a remedy that is certain. They are applied together or not at all.
	Edits []Edit `json:"-"`

	// modes are those in which loading raised it.
	modes []registry.Mode
}

// An Edit changes one file: through Change if that is set, and else by putting Text in place of a span.
type Edit struct {
	File string
	// Start and End are byte offsets in the text that textfile.Read gives.
	Start, End int
	Text       string
	// Change alters the root of a JSON document in place. It may run after other changes, or twice.
	Change func(root *jsonedit.Value)
}

// WithEdits adds to the certain remedy and returns f.
func (f *Finding) WithEdits(edits ...Edit) *Finding {
	f.Edits = append(f.Edits, edits...)
	return f
}
