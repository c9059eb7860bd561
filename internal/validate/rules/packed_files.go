package rules

import (
	"fmt"
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/discover"
	"openclaw/internal/release"
)

var _ = register(Rule{
	Title: "Publishing: what npm packs",
	Codes: []Code{{
		Name: "file-not-packed", Severity: diag.Error, Varies: true, Once: true,
		Cause: "With `--publish`: npm would leave out the manifest, an entry, a file that an entry imports, or a file that the manifest names. " +
			"npm obeys `files`, or else `.npmignore`, or else `.gitignore`, and never packs a symbolic link.",
		Consequence: "The plugin works in your folder, and fails for everyone who installs it. It is a warning if the code catches the failed import.",
		Remedy:      "Add the file to `files` in `package.json`.",
	}, {
		Name: "compiled-entry-required", Severity: diag.Error,
		Cause:       "With `--publish`: an entry is TypeScript, and no compiled file goes with it.",
		Consequence: "`openclaw plugins install` refuses the package, although the source loads from a path.",
		Remedy:      "Compile into `dist` before packing, or name the compiled file in `openclaw.runtimeExtensions`.",
	}, {
		Name: "packing-not-checked", Severity: diag.Warning, Unchecked: true,
		Cause:       "With `--publish`: a file could not be read.",
		Consequence: "The package may lack something that it needs.",
		Remedy:      "Mend the cause, or look through the output of `npm pack --dry-run`.",
	}},
	Run: checkPacked,
})

// An Archive is the package as npm would pack it.
type Archive struct {
	// Err says why npm's choice is not known. Nothing else is set then.
	Err error
	// Files are sorted paths from the root, and Sizes are theirs.
	Files []string
	Sizes []int64
	// LeftOut are needed and not packed. Uncompiled are the TypeScript entries that have no compiled file.
	LeftOut, Uncompiled []NeededFile
	// Unscanned are the files whose imports could not be read.
	Unscanned []*diag.Diagnostic
}

// A NeededFile is asked for At some place, in a Role that is given in words.
type NeededFile struct {
	Name, Role string
	At         diag.Position
	// Optional is set if the code catches the failure, and IsLink if the path goes through a symbolic link.
	Optional, IsLink bool
}

func checkPacked(p *Pass) {
	if p.Archive == nil {
		return
	}
	if err := p.Archive.Err; err != nil {
		p.Report(diag.Warningf("packing-not-checked", "cannot tell what npm would pack: %s", err).At(p.InPackage("files")).
			WithFix("Look through the output of `npm pack --dry-run`."))
	}
	for _, gap := range p.Archive.Unscanned {
		p.Report(diag.Warningf("packing-not-checked", "cannot tell what %s imports: %s", p.PackagePath(gap.File), gap.Message).At(gap.Position))
	}
	for _, entry := range p.Archive.Uncompiled {
		if !p.Release.Enforces(release.CompiledEntry) {
			break
		}
		p.Report(diag.Errorf("compiled-entry-required", "installing requires compiled runtime output for TypeScript entry %s, and the package has none", entry.Name).
			At(entry.At).WithFix("Compile it to %s before packing, or name the compiled file in openclaw.runtimeExtensions.", discover.CompiledTwins(entry.Name)[0]))
	}
	for _, file := range p.Archive.LeftOut {
		f := p.Report(diag.Errorf("file-not-packed", "npm would not pack %s, %s", file.Name, file.Role).At(file.At).About(file.Name))
		switch {
		case !filepath.IsLocal(file.Name):
			f.Fix = "It lies outside the package. Move it in, bundle it, or depend on a package that has it."
		case file.IsLink:
			f.Fix = "npm packs no symbolic link. Put a copy in its place."
		case p.Packaged("files").Kind() == jsonedit.Array:
			f.Fix = fmt.Sprintf(`Add %q to "files" in package.json, and see that no "!" item or ignore file in its folder takes it out.`, file.Name)
		default:
			f.Fix = `An .npmignore or .gitignore leaves it out. List what ships under "files" in package.json, which overrules those in the root.`
		}
		if file.Optional {
			f.Severity = diag.Warning
		}
	}
}
