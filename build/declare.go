package build

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
)

// maxRounds bounds the loads of a plugin that registers something new each time, such as a name made from the clock.
const maxRounds = 5

// A declarer completes the manifest of a plugin that is neither a tool nor a feature plugin.
type declarer struct {
	*source
	draft *jsonedit.Value
	*Result
}

// build only adds to the two files, since what the plugin registers may depend on its config.
func (d *declarer) build(ctx context.Context, identity *jsonedit.Value) (err error) {
	if err := d.complete(ctx, identity); err != nil {
		return err
	}
	if d.Manifest, err = patchedFile(d.manifest, d.withControlUI(d.draft)); err != nil {
		return err
	}
	pkg := d.pkg.Root
	if !slices.Contains(d.listedEntries(), pluginpath.Real(d.entry)) {
		pkg = declare.Package(pkg, d.recordedEntry)
	}
	d.Package, err = patchedFile(d.pkg, pkg)
	return err
}

// complete loads the plugin until its manifest lacks nothing. A declaration, such as a kind or a setting's default,
// can let register get further than it did before.
func (d *declarer) complete(ctx context.Context, identity *jsonedit.Value) error {
	d.startDraft(identity)
	for range maxRounds {
		snapshot, loads, err := d.load(ctx)
		if err != nil {
			return err
		}
		missing := d.missing(snapshot, loads)
		if slices.ContainsFunc(missing, declare.Declaration.IsMadeUp) {
			return diag.Errorf("config-needed", "what the plugin registers is named after its config, for which there was none").
				WithFix("Give the plugin a config with --plugin-config.")
		}
		if len(missing) == 0 {
			return d.finish(loads)
		}
		if d.draft, err = declare.Apply(d.draft, missing...); err != nil {
			return diag.From(err, "").At(diag.Position{File: d.manifest.File})
		}
	}
	return diag.Errorf("unstable-registrations", "the plugin registered something new each of the %d times that it was loaded", maxRounds).
		WithFix("Give what it registers fixed names.")
}

// startDraft takes the manifest as it is, with an id. Only a new one gets a name, a description and a version.
func (d *declarer) startDraft(identity *jsonedit.Value) {
	d.draft = d.manifest.Root.CopyObject()
	if d.draft.Get("id") == nil {
		named := path.Base(cmp.Or(d.pkg.Root.Get("name").Text(), filepath.Base(d.Root)))
		d.draft.Set("id", jsonedit.NewString(cmp.Or(identity.Get("id").Text(), named)))
	}
	if d.manifest.Root == nil {
		d.draft.Set("name", identity.Get("name")).Set("description", identity.Get("description")).Set("version", d.pkg.Root.Get("version"))
	}
}

// load runs every entry in the modes that the host uses for it. The draft's schema refuses nothing, as it may be what is out of date.
func (d *declarer) load(ctx context.Context) (*discover.Snapshot, []*registry.Loaded, error) {
	drafted, err := d.WithDraft(d.draft, d.entries())
	if err != nil {
		return nil, nil, err
	}
	byPlugin, err := drafted.Load(ctx, registry.Options{ReadSchemas: true, ProbeTools: true, FactoriesOnly: true, MakeUp: true, AnyConfig: true})
	loads := slices.Concat(byPlugin...)
	for _, loaded := range loads {
		if !loaded.IsTrial && loaded.Evidence != nil && loaded.Evidence.Grade == engine.Approximate {
			return nil, nil, approximate(*loaded.Evidence)
		}
	}
	return drafted.Snapshot, loads, err
}

func (d *declarer) missing(snapshot *discover.Snapshot, loads []*registry.Loaded) []declare.Declaration {
	missing := declare.Missing(d.draft, loads)
	if d.draft.Get("configSchema") == nil {
		schema := cmp.Or(loads[0].Schemas.Entry, schemaOfUnknownConfig())
		return slices.Insert(missing, 0, declare.Declaration{Topic: declare.Setting, Path: []string{"configSchema"}, Value: schema})
	}
	for _, loaded := range loads {
		if len(missing) > 0 || loaded.Mode != registry.Full {
			continue
		}
		if idle := declare.FindIdle(snapshot, d.draft, loaded, nil); idle != nil && idle.Remedy != nil {
			missing = append(missing, *idle.Remedy)
		}
	}
	return missing
}

// schemaOfUnknownConfig accepts any config, since the code may read settings that it does not describe.
func schemaOfUnknownConfig() *jsonedit.Value {
	return jsonedit.NewObject().Set("type", jsonedit.NewString("object")).Set("properties", jsonedit.NewObject())
}

// finish fails if the plugin does not load in full mode. What else went wrong may have hidden a registration, and is passed on.
func (d *declarer) finish(loads []*registry.Loaded) error {
	for _, loaded := range loads {
		for _, problem := range loaded.Diagnostics {
			if loaded.MayComeOfMadeUpValues(problem) {
				problem.Fix = strings.TrimSpace(problem.Fix + "\nThe plugin had placeholders for " + strings.Join(loaded.MadeUp, ", ") + ". Give real values with --plugin-config.")
			}
			if loaded.Mode == registry.Full && !loaded.IsTrial && problem == loaded.Failure {
				return problem
			}
			if problem.Severity == diag.Error || loaded.Mode == registry.Full && problem.Severity == diag.Warning {
				d.warn(problem)
			}
		}
	}
	for _, conflict := range declare.Conflicts(d.draft, loads) {
		d.warn(conflict.Diagnostic(d.manifest))
	}
	return nil
}

func (d *declarer) warn(problem *diag.Diagnostic) {
	problem.Severity = diag.Warning
	if problem.Code == "undeclared-contract" && problem.Fix == "" {
		problem.Fix = "The factory gave no tool for a plain session. Name its tools in the options of registerTool, as in { names: [\"my_tool\"] }."
	}
	if !slices.ContainsFunc(d.Warnings, func(other *diag.Diagnostic) bool { return other.Message == problem.Message }) {
		d.Warnings = append(d.Warnings, problem)
	}
}

func approximate(evidence engine.Evidence) error {
	problem := diag.Errorf("approximate-result", "the manifest cannot be derived, because loading the plugin used stand-ins for %s", strings.Join(evidence.StandIns, ", "))
	if evidence.SDK == "built-in" && slices.ContainsFunc(evidence.StandIns, func(name string) bool { return strings.Contains(name, "plugin-sdk") }) {
		problem.Fix = "Install openclaw in the plugin's folder, or name an installed copy with --sdk."
	}
	return problem
}
