package declare

import (
	"slices"

	"openclaw/internal/jsonedit"
)

// Manifest lays the metadata of a tool or feature plugin over the current manifest, with the host's order of keys.
func Manifest(current, pkg, metadata *jsonedit.Value) *jsonedit.Value {
	version := pkg.Get("version")
	if version.Kind() != jsonedit.String {
		version = jsonedit.NewString("0.0.0")
	}
	tools := metadata.Get("tools").Items()
	names := make([]*jsonedit.Value, len(tools))
	for i, tool := range tools {
		if names[i] = tool.Get("name"); names[i] == nil {
			names[i] = jsonedit.NewNull()
		}
	}
	return current.CopyObject().Set("contracts", nil).Set("toolMetadata", nil).
		Set("id", metadata.Get("id")).
		Set("name", metadata.Get("name")).
		Set("description", metadata.Get("description")).
		Set("version", version).
		Set("configSchema", metadata.Get("configSchema")).
		Set("activation", metadata.Get("activation")).
		Set("contracts", current.Get("contracts").CopyObject().Set("tools", jsonedit.NewArray(names...))).
		Set("toolMetadata", generateToolMetadata(current.Get("toolMetadata"), tools))
}

// generateToolMetadata keeps what the author wrote about each tool that still exists. It is nil if nothing is left.
func generateToolMetadata(current *jsonedit.Value, tools []*jsonedit.Value) *jsonedit.Value {
	next := jsonedit.NewObject()
	for _, tool := range tools {
		name, optional := tool.Get("name").Text(), tool.Get("optional")
		if !optional.IsTrue() {
			optional = nil
		}
		if fields := current.Get(name).CopyObject().Set("optional", optional); fields.Len() > 0 {
			next.Set(name, fields)
		}
	}
	if next.Len() == 0 {
		return nil
	}
	return next
}

// Package makes sure that openclaw.extensions lists the entry.
func Package(current *jsonedit.Value, entry string) *jsonedit.Value {
	settings := current.Get("openclaw").CopyObject()
	var extensions []string
	for _, extension := range append(settings.Get("extensions").Strings(), entry) {
		if !slices.Contains(extensions, extension) {
			extensions = append(extensions, extension)
		}
	}
	return current.CopyObject().Set("openclaw", settings.Set("extensions", jsonedit.NewStrings(extensions)))
}

// IsGenerated reports whether Manifest would overwrite a declaration.
func IsGenerated(d Declaration) bool {
	return d.Path[0] == "configSchema" || d.Path[0] == "activation" || d.Key() == "contracts.tools"
}
