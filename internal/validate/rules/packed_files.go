package rules

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/npm/packlist"
	"openclaw/internal/project/discover"
	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

var _ = register(Rule{
	Title: "Publishing: what npm packs",
	Codes: []Code{{
		Name: "file-not-packed", Severity: diag.Error, Varies: true,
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
		Cause:       "With `--publish`: a file could not be read, or a pattern is an extended glob such as `!(a|b)`.",
		Consequence: "The package may lack something that it needs.",
		Remedy:      "Mend the cause, or look through the output of `npm pack --dry-run`.",
	}},
	Run: func(p *Pass) {
		if !p.Publish || p.Package == nil {
			return
		}
		files, err := packlist.List(p.Root)
		if err != nil {
			p.Report(diag.Warningf("packing-not-checked", "cannot tell what npm would pack: %s", err).At(p.InPackage("files")).
				WithFix("Look through the output of `npm pack --dry-run`."))
			return
		}
		a := archive{p, files, map[string]*Finding{}}
		a.checkSecrets()
		a.checkSize()
		if p.Manifest != nil {
			a.require(p.Manifest.JSON.File, "the manifest", p.InPackage("files"))
		}
		a.checkImports(slices.Concat(a.checkEntries(), a.checkNamedFiles()))
	},
})

// An archive is the package as npm would pack it.
type archive struct {
	*Pass
	files []string
	// missed holds the one finding for each file, as many may import one.
	missed map[string]*Finding
}

func (a archive) holds(file string) bool {
	_, found := slices.BinarySearch(a.files, a.packagePath(file))
	return found
}

func (a archive) require(file, role string, at diag.Position) { a.expect(file, role, at, diag.Error) }

func (a archive) expect(file, role string, at diag.Position, severity diag.Severity) {
	earlier := a.missed[file]
	if a.holds(file) || earlier != nil && (earlier.Severity == diag.Error || severity != diag.Error) {
		return
	}
	a.Withdraw(earlier)
	name := a.packagePath(file)
	problem := diag.Errorf("file-not-packed", "npm would not pack %s, %s", name, role).At(at)
	switch {
	case !filepath.IsLocal(name):
		problem = problem.WithFix("It lies outside the package. Move it in, bundle it, or depend on a package that has it.")
	case pluginpath.Real(file) != file:
		problem = problem.WithFix("npm packs no symbolic link. Put a copy in its place.")
	case a.Packaged("files").Kind() == jsonedit.Array:
		problem = problem.WithFix(`Add %q to "files" in %s, and see that no "!" item or ignore file in its folder takes it out.`, name, manifest.PackageFileName)
	default:
		problem = problem.WithFix(`An .npmignore or .gitignore leaves it out. List what ships under "files" in %s, which overrules those in the root.`, manifest.PackageFileName)
	}
	problem.Severity = severity
	a.missed[file] = a.Report(problem)
}

// checkEntries returns the files that the host would load once it has installed the archive.
func (a archive) checkEntries() (entries []string) {
	settings := a.Packaged("openclaw")
	runtimes := settings.Get("runtimeExtensions").Items()
	for i, source := range settings.Get("extensions").Items() {
		if i < len(runtimes) {
			entries = append(entries, a.checkEntry(source, runtimes[i]))
		} else if len(runtimes) == 0 {
			entries = append(entries, a.checkEntry(source, nil))
		}
	}
	return append(entries, a.checkEntry(settings.Get("setupEntry"), settings.Get("runtimeSetupEntry")))
}

func (a archive) checkEntry(source, runtime *jsonedit.Value) string {
	declared := runtime
	if strings.TrimSpace(runtime.Text()) == "" {
		declared = source
	}
	name, at := a.packagePath(strings.TrimSpace(declared.Text())), a.Package.JSON.Position(declared)
	if name == "." || !filepath.IsLocal(name) {
		return ""
	}
	candidates := []string{name}
	twins := discover.CompiledTwins(name)
	if declared == source && len(twins) > 0 {
		candidates = twins
	}
	for _, isThere := range []func(string) bool{a.holds, onDisk} {
		for _, candidate := range candidates {
			if file := filepath.Join(a.Root, candidate); isThere(file) {
				a.require(file, "the entry that OpenClaw would load", at)
				return file
			}
		}
	}
	// Discovery reports an entry that is missing altogether.
	if onDisk(filepath.Join(a.Root, name)) {
		a.Report(diag.Errorf("compiled-entry-required", "installing requires compiled runtime output for TypeScript entry %s, and the package has none", name).
			At(at).WithFix("Compile it to %s before packing, or name the compiled file in openclaw.runtimeExtensions.", twins[0]))
	}
	return ""
}

// checkNamedFiles returns those of the files that are code. Of a folder of skills it requires each skill's own file.
func (a archive) checkNamedFiles() (modules []string) {
	for _, named := range a.namedFiles() {
		if name := a.packagePath(named.file); !filepath.IsLocal(name) || strings.HasPrefix(name, "node_modules/") {
			continue
		}
		_ = filepath.WalkDir(named.file, func(file string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && (file == named.file || entry.Name() == "SKILL.md" || entry.Type()&fs.ModeSymlink != 0) {
				a.require(file, "which the manifest names under "+named.key, a.Manifest.JSON.Position(named.value))
			}
			return nil
		})
		if named.isModule() && onDisk(named.file) {
			modules = append(modules, named.file)
		}
	}
	return modules
}
