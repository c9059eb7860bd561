package rules

import (
	"slices"
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

var _ = register(Rule{
	Title: "Generated metadata",
	Codes: []Code{{
		Name: "stale-metadata", Severity: diag.Error,
		Cause:       "The manifest of a tool or feature plugin is not what `plugins build` would write. Nothing is said with `--bundled`.",
		Consequence: "OpenClaw's own `validate` and `pack` refuse the plugin, and the gateway goes by the old manifest.",
		Remedy:      "Run `openclaw plugins build`, or `--fix`.",
	}},
	Run: eachComparison(func(c comparison) {
		metadata := c.full.Schemas.Generated
		if metadata == nil || len(c.Plugins) > 1 || !declare.IsObserved(c.full) {
			return
		}
		generated := declare.Manifest(c.Declared(), c.Packaged(), metadata)
		// Only the host's own validate and pack object, and neither is run on a plugin that ships with it.
		if jsonedit.Equal(c.Declared(), generated) || c.Bundled {
			return
		}
		// The messages are the host's.
		stale := func(at diag.Position, format string, args ...any) *diag.Diagnostic {
			return c.Report(diag.Errorf("stale-metadata", "openclaw.plugin.json "+format, args...).At(at))
		}
		finding := stale(c.InManifest(), "generated metadata is stale. Run openclaw plugins build.")
		finding.Fix = "These keys differ from the code: " + strings.Join(differingKeys(c.Declared(), generated), ", ") + "."
		// An id names the operator's config, so which of two is right is for the author to say.
		if id := metadata.Get("id").Text(); id != c.Declared("id").Text() {
			_ = stale(c.InManifest("id"), "id (%s) must match entry id (%s)", c.Declared("id").Text(), id)
		} else if lost := lostSettings(c.Declared(), generated); lost != "" {
			finding.Fix += " A build drops " + lost + ": move into the entry what should stay."
		} else {
			offerJSON(c.Manifest.JSON, generated, finding)
		}
		listed, defined := c.Declared("contracts", "tools").Strings(), generated.Get("contracts", "tools").Strings()
		if names := without(defined, listed); names != "" {
			_ = stale(c.InManifest("contracts", "tools"), "contracts.tools is missing: %s", names)
		}
		if names := without(listed, defined); names != "" {
			_ = stale(c.InManifest("contracts", "tools"), "contracts.tools has no matching defineToolPlugin tool: %s", names)
		}
	}),
})

// lostSettings names what only the manifest has. It may have been written there by hand, so dropping it is not certain.
func lostSettings(declared, generated *jsonedit.Value) string {
	var lost []string
	for _, path := range [][]string{{"configSchema", "properties"}, {"activation"}} {
		for key := range declared.Get(path...).Members() {
			if generated.Get(path...).Get(key) == nil {
				lost = append(lost, strings.Join(path, ".")+"."+key)
			}
		}
	}
	return strings.Join(lost, ", ")
}

func without(names, others []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(others, name) }), ", ")
}

func differingKeys(a, b *jsonedit.Value) (keys []string) {
	for _, object := range []*jsonedit.Value{a, b} {
		for key := range object.Members() {
			if !jsonedit.Equal(a.Get(key), b.Get(key)) && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	return keys
}
