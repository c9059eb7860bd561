package rules

import (
	"cmp"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/schema"
)

var _ = register(Rule{
	Title: "The config schema",
	Codes: []Code{{
		Name: "invalid-config-schema", Severity: diag.Error,
		Cause:       "The manifest's `configSchema` is not a JSON Schema that OpenClaw can compile, or its references multiply past the limit.",
		Consequence: "OpenClaw refuses the plugin, whatever its config.",
		Remedy:      "Correct the keyword that the finding names.",
	}, {
		Name: "config-schema-checks-nothing", Severity: diag.Warning,
		Cause:       "The manifest's `configSchema` is a zod schema written out, or has its settings outside `properties`.",
		Consequence: "OpenClaw accepts any config, fills in no default and shows no form.",
		Remedy:      "Give the entry a JSON Schema, and build again.",
	}, {
		Name: "invalid-default", Severity: diag.Error, OneCause: true,
		Cause:       "A `default` in the config schema fails the schema that it stands in. It is a warning if it applies only once an operator writes the object around it.",
		Consequence: "OpenClaw fills it in and then refuses the config.",
		Remedy:      "Correct the default, or remove it.",
	}, {
		Name: "invalid-config", Severity: diag.Error,
		Cause:       "The config given with `--plugin-config` fails the schema.",
		Consequence: "OpenClaw would not load the plugin with it.",
		Remedy:      "Correct the config.",
	}, {
		Name: "config-made-up", Severity: diag.Info, Unchecked: true,
		Cause:       "The schema requires settings and `--plugin-config` was not given, so the plugin was loaded with placeholders.",
		Consequence: "What it registers with real settings may differ.",
		Remedy:      "Give `--plugin-config`.",
	}, {
		Name: "config-not-fully-checked", Severity: diag.Info, Unchecked: true,
		Cause:       "The schema has a keyword that this tool does not check.",
		Consequence: "A config that fails only that keyword passes here.",
		Remedy:      "Nothing.",
	}},
	Run: checkConfigSchema,
})

func checkConfigSchema(p *Pass) {
	for _, plugin := range p.Plugins {
		if madeUp := plugin.In(registry.Full).MadeUp; len(madeUp) > 0 {
			p.Report(diag.Infof("config-made-up", "the plugin was loaded with placeholders for its required config: %s", strings.Join(madeUp, ", ")).
				At(p.InManifest("configSchema", "required")).WithFix("Give --plugin-config to check it with real settings."))
		}
	}
	root := p.Declared("configSchema")
	if root.Kind() != jsonedit.Object {
		return
	}
	if err := schema.Mistaken(root); err != nil {
		p.Report(diag.Warningf("config-schema-checks-nothing", "configSchema checks nothing: %s", err).At(p.InManifest("configSchema")))
	}
	compiled, err := schema.Compile(root)
	if err != nil {
		p.Report(diag.Errorf("invalid-config-schema", "configSchema does not compile: %s", err).At(p.InManifest("configSchema")).
			WithFix("Correct the schema. Until then OpenClaw refuses the plugin, whatever its config."))
		return
	}
	if err := compiled.Runaway(); err != nil {
		p.Report(diag.Errorf("invalid-config-schema", "configSchema: %s", err).At(p.InManifest("configSchema")).
			WithFix("Simplify its references. OpenClaw follows them all each time it loads the plugin."))
		return
	}
	checkDefaults(p, root, root, "", true)
}

// checkDefaults follows the keywords under which the host fills in defaults. always says that an empty config gets these.
func checkDefaults(p *Pass, root, object *jsonedit.Value, prefix string, always bool) {
	for _, part := range object.Get("allOf").Items() {
		checkDefaults(p, root, part, prefix, always)
	}
	for key, property := range object.Get("properties").Members() {
		fallback := property.Get("default")
		if problem := defaultProblem(root, property); problem != "" {
			f := p.Report(diag.Warningf("invalid-default", "the default of %s%s fails its own schema: %s", prefix, key, problem).
				At(p.Manifest.JSON.Position(fallback)).WithFix("Correct or remove it: OpenClaw fills it in and then refuses the config."))
			if always {
				f.Severity = diag.Error
			}
		}
		checkDefaults(p, root, property, prefix+key+".", always && fallback != nil && fallback.Len() == 0)
		checkDefaults(p, root, property.Get("items"), prefix+key+"[].", false)
	}
}

func defaultProblem(root, property *jsonedit.Value) string {
	fallback := property.Get("default")
	// An empty object is there to bring out the defaults inside it, which are judged one by one.
	if fallback == nil || fallback.Kind() == jsonedit.Object && fallback.Len() == 0 {
		return ""
	}
	alone := property.CopyObject()
	for _, key := range []string{"$defs", "definitions"} {
		alone.Set(key, cmp.Or(property.Get(key), root.Get(key)))
	}
	compiled, err := schema.Compile(alone)
	if err != nil {
		return ""
	}
	var problems []string
	_, found := compiled.ValidateWithDefaults(fallback)
	for _, problem := range found {
		problems = append(problems, strings.TrimPrefix(problem.String(), "<root>: "))
	}
	return strings.Join(problems, ", ")
}
