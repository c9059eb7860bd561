package rules

import (
	"fmt"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/sdk"
)

var _ = register(Rule{
	Title: "Imports of the SDK",
	Codes: []Code{{
		Name: "sdk-subpath-missing", Severity: diag.Error, Replaces: failedImports,
		Cause:       "The plugin imports a subpath that the target release does not export. It is a warning if the import is of types alone, or if the code catches its failure.",
		Consequence: "The plugin does not load or, if the import is lazy, fails when it gets there.",
		Remedy:      "Import from the subpath that the finding names. `--fix` does so.",
	}, {
		Name: "sdk-name-missing", Severity: diag.Error, Replaces: failedImports,
		Cause:       "The plugin imports a name that the subpath does not export. It is a warning in the same cases.",
		Consequence: "The plugin does not load, or gets `undefined`.",
		Remedy:      "As for `sdk-subpath-missing`.",
	}, {
		Name: "sdk-name-not-at-runtime", Severity: diag.Error, Replaces: failedImports,
		Cause:       "The plugin imports as a value something that the SDK has only as a type.",
		Consequence: "The plugin does not load, or gets `undefined`.",
		Remedy:      "Import it as a type, or remove it.",
	}, {
		Name: "sdk-subpath-deprecated", Severity: diag.Warning,
		Cause:       "The subpath is deprecated.",
		Consequence: "A later release will remove it.",
		Remedy:      "Move to the subpath that the finding names. `--fix` moves the names that have a current one.",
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

// failedImports are how loading fails for an import that a rule has more to say about.
var failedImports = []string{"subpath-not-exported", "missing-export", "missing-package", "module-not-found"}

func checkSDKImports(p *Pass) {
	for _, found := range p.Imports.CheckAtRunTime(p.SDK) {
		p.offerPackage(p.Report(found))
	}
	for _, found := range slices.Concat(p.Imports.Gaps, p.ImportAdvice) {
		// The root barrel is reported as missing, and the host itself enforces none of the other rules.
		// A bundled plugin ships with its SDK, so a computed import cannot meet another release.
		if found.Code == "import-root-barrel" || p.Bundled && (found.Code == "import-bundled-only" || found.Code == "import-computed") {
			continue
		}
		if f := p.Report(found); f.Severity == diag.Error {
			f.Severity = diag.Warning
		}
	}
}

// offerPackage completes the edit that imports a package in place of a subpath, by making the package a dependency.
func (p *Pass) offerPackage(f *diag.Diagnostic) {
	moved := sdk.GuidanceFor(f.Detail)
	if f.Edits == nil || moved.Package == "" || p.Package == nil {
		return
	}
	major := func(wanted string) string { return strings.Split(strings.TrimLeft(wanted, "^~=v"), ".")[0] }
	if listed := p.Packaged("dependencies", moved.Package).Text(); listed != "" && major(listed) != major(moved.Range) {
		f.Edits, f.Fix = nil, fmt.Sprintf("Import from %s. The SDK's was %s, and package.json asks for %s.", moved.Package, moved.Range, listed)
	} else if !p.Provides(moved.Package) {
		dependencies := p.Packaged("dependencies").CopyObject().Set(moved.Package, jsonedit.NewString(moved.Range))
		offerJSON(p.Package.JSON, p.Packaged().CopyObject().Set("dependencies", dependencies), f)
	}
}
