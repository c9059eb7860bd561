package rules

import (
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/scan"
	"openclaw/internal/sdk/imports"
)

var _ = register(Rule{
	Title: "Imports of the SDK",
	Codes: []Code{{
		Name: "sdk-subpath-missing", Severity: diag.Error,
		Cause:       "The plugin imports a subpath that the target release does not export. It is a warning if the import is of types alone, or if the code catches its failure.",
		Consequence: "The plugin does not load or, if the import is lazy, fails when it gets there.",
		Remedy:      "Import from the subpath that the finding names. `--fix` does so when there is only one.",
	}, {
		Name: "sdk-name-missing", Severity: diag.Error,
		Cause:       "The plugin imports a name that the subpath does not export. It is a warning in the same cases.",
		Consequence: "The plugin does not load, or gets `undefined`.",
		Remedy:      "As for `sdk-subpath-missing`.",
	}, {
		Name: "sdk-name-not-at-runtime", Severity: diag.Error,
		Cause:       "The plugin imports as a value something that the SDK has only as a type.",
		Consequence: "The plugin does not load, or gets `undefined`.",
		Remedy:      "Import it as a type, or remove it.",
	}, {
		Name: "sdk-subpath-deprecated", Severity: diag.Warning,
		Cause:       "The subpath is deprecated.",
		Consequence: "A later release will remove it.",
		Remedy:      "Move to the subpath that the finding names.",
	}, {
		Name: "sdk-name-deprecated", Severity: diag.Warning, OneCause: true,
		Cause:       "The name is deprecated.",
		Consequence: "A later release will remove it.",
		Remedy:      "Follow the finding.",
	}, {
		Name: "sdk-subpath-untyped", Severity: diag.Warning,
		Cause:       "The subpath runs, and is published without types for official plugins.",
		Consequence: "It may change without notice.",
		Remedy:      "Prefer a public subpath.",
	}, {
		Name: "sdk-name-untyped", Severity: diag.Warning,
		Cause:       "The name exists at run time and not in the types.",
		Consequence: "It may change without notice.",
		Remedy:      "Prefer a typed name.",
	}, {
		Name: "sdk-name-unchecked", Severity: diag.Warning, Unchecked: true,
		Cause:       "A part of the SDK given with `--sdk` could not be read.",
		Consequence: "The name may be missing or deprecated.",
		Remedy:      "Install the SDK's dependencies.",
	}, {
		Name: "import-computed", Severity: diag.Warning, Unchecked: true,
		Cause:       "What an import names is only known at run time. It is a note unless it starts like a subpath of the SDK.",
		Consequence: "It was not checked.",
		Remedy:      "Write the specifier as a literal.",
	}, {
		Name: "source-unreadable", Severity: diag.Warning, Unchecked: true,
		Cause:       "A file that an entry leads to could not be scanned.",
		Consequence: "Its imports were not checked.",
		Remedy:      "Correct the syntax at the position given.",
	}, {
		Name: "rule-unchecked", Severity: diag.Warning, Unchecked: true,
		Cause:       "The manifest or `package.json` could not be read.",
		Consequence: "Some rules for imports were not applied.",
		Remedy:      "Mend that file.",
	}, {
		Name: "import-bundled-only", Severity: diag.Warning,
		Cause:       "The plugin imports a subpath that is meant for bundled plugins.",
		Consequence: "It may change without notice.",
		Remedy:      "Follow the finding.",
	}, {
		Name: "import-own-facade", Severity: diag.Warning,
		Cause:       "The plugin imports itself through the SDK.",
		Consequence: "It gets the host's copy of its own code.",
		Remedy:      "Import the file directly.",
	}, {
		Name: "import-plugin-facade", Severity: diag.Warning,
		Cause:       "The plugin imports a subpath that exists for one other plugin.",
		Consequence: "It may change without notice.",
		Remedy:      "Use a general subpath.",
	}, {
		Name: "import-host-extension", Severity: diag.Warning,
		Cause:       "The plugin imports a file of a plugin that is bundled with OpenClaw.",
		Consequence: "Such paths change with each release.",
		Remedy:      "Use the SDK or `api.runtime`.",
	}, {
		Name: "import-private-file", Severity: diag.Warning,
		Cause:       "The plugin imports a private file of another plugin.",
		Consequence: "It breaks when that plugin changes.",
		Remedy:      "Import that plugin's `api` file.",
	}, {
		Name: "setup-entry-heavy", Severity: diag.Warning,
		Cause:       "The set-up entry imports the full entry.",
		Consequence: "Set-up loads the whole plugin, which that entry exists to avoid.",
		Remedy:      "Move what set-up needs into a module of its own.",
	}},
	Run: checkSDKImports,
})

func checkSDKImports(p *Pass) {
	for _, gap := range p.Imports.Gaps {
		// A bundled plugin ships with its SDK, so a computed import cannot meet another release.
		if p.Bundled && gap.Code == "import-computed" {
			continue
		}
		if gap.Severity == diag.Error {
			gap.Severity = diag.Warning
		}
		p.Report(gap)
	}
	for _, found := range p.Imports.Check(p.SDK) {
		// Many plugins are written for several releases, and fall back when an import fails.
		if found.Severity == diag.Error && (found.Import.Guarded || p.isErased(found)) {
			found.Severity = diag.Warning
		}
		f := p.Report(found.Diagnostic)
		if moved := found.Rewrite; moved != nil && !found.Import.Guarded {
			f.Edits = []Edit{{File: found.Source.Path, Start: moved.Start, End: moved.End, Text: moved.Text}}
		}
		if f.Severity == diag.Error {
			p.withdrawFailedImport(f.Position)
		}
	}
	for _, broken := range p.Imports.Rules() {
		// The root barrel is reported as missing, and the host itself enforces none of the other rules.
		if broken.Code != "import-root-barrel" && (!p.Bundled || broken.Code != "import-bundled-only") {
			broken.Severity = diag.Warning
			p.Report(broken)
		}
	}
}

// isErased reports whether what a finding is about is gone before the code runs.
func (p *Pass) isErased(found imports.Finding) bool {
	return imports.IsErased(found.Import) || p.compilesAway(found.Source, found.Import, found.Import.Specifier) ||
		slices.ContainsFunc(found.Import.Names, func(name scan.ImportedName) bool {
			return found.Source.Position(name.Span) == found.Position && (name.TypeOnly || name.Name != "default" && p.compilesAway(found.Source, found.Import, name.Name))
		})
}

// compilesAway reports whether a part of an import is dropped, as TypeScript does with what is used only as a type, marked or not.
func (p *Pass) compilesAway(file *imports.File, imported scan.Import, part string) bool {
	if imported.Kind != scan.Static || !scan.IsTypeScript(file.Path) {
		return false
	}
	if p.compiled == nil {
		p.compiled = map[string]string{}
	}
	if _, known := p.compiled[file.Path]; !known {
		p.compiled[file.Path] = bundle.Compiled(file.Path, file.Text)
	}
	return !strings.Contains(p.compiled[file.Path], `"`+part+`"`) && !strings.Contains(p.compiled[file.Path], "."+part)
}

// withdrawFailedImport takes back a failure to load that a finding on the same line explains better.
func (p *Pass) withdrawFailedImport(at diag.Position) {
	for _, f := range p.Reported("subpath-not-exported", "missing-export", "missing-package", "module-not-found") {
		if f.Mode != "" && onOneLine(f.Position, at) {
			p.Withdraw(f)
		}
	}
}
