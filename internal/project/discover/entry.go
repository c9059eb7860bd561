package discover

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
)

// An entryResolver turns the entries that a package.json declares into the files that load.
type entryResolver struct {
	plugin *Plugin
	report func(*diag.Diagnostic)
}

func (r entryResolver) setup() string {
	settings := r.plugin.packaged("openclaw")
	source, runtime := settings.Get("setupEntry"), settings.Get("runtimeSetupEntry")
	if text(source) != "" {
		return r.resolve("setup entry", source, runtime)
	}
	if text(runtime) != "" {
		// The host loads such a package, but neither installs nor packs it.
		r.report(diag.Warningf("runtime-setup-entry-alone", "package.json openclaw.runtimeSetupEntry requires openclaw.setupEntry").At(r.plugin.inPackage(runtime)))
	}
	return ""
}

func (r entryResolver) extensions() (files []string) {
	sources, list := r.plugin.packaged("openclaw", "extensions").Items(), r.plugin.packaged("openclaw", "runtimeExtensions")
	runtimes := list.Items()
	if blank := slices.IndexFunc(runtimes, func(item *jsonedit.Value) bool { return text(item) == "" }); blank >= 0 {
		r.fail(runtimes[blank], diag.Errorf("invalid-extensions", "package.json openclaw.runtimeExtensions[%d] must be a non-empty string", blank))
		return nil
	}
	if len(runtimes) == 0 {
		runtimes = make([]*jsonedit.Value, len(sources))
	}
	if len(runtimes) != len(sources) {
		r.fail(list, diag.Errorf("runtime-extensions-mismatch", "package.json openclaw.runtimeExtensions length (%d) must match openclaw.extensions length (%d)",
			len(runtimes), len(sources)).WithFix("The two lists pair by position: give each source its compiled file."))
		return nil
	}
	for i, source := range sources {
		if file := r.resolve("extension entry", source, runtimes[i]); file != "" {
			files = append(files, file)
		}
	}
	return files
}

// resolve returns the real path of one entry, or "" once it has reported why there is none.
func (r entryResolver) resolve(label string, source, runtime *jsonedit.Value) string {
	at := r.plugin.place
	sourceFile, safe := r.locate(text(source), source)
	if !safe {
		return ""
	}
	if at.preferSource && sourceFile == "" && text(runtime) == "" {
		sourceFile = r.sourceOfUnbuilt(source)
	}
	useSource := at.preferSource && sourceFile != ""
	if text(runtime) != "" {
		runtimeFile, safe := r.locate(text(runtime), runtime)
		if runtimeFile == "" {
			missing := diag.Errorf("runtime-entry-not-found", "runtime %s not found: %s", label, text(runtime)).
				WithFix("Compile the plugin. The host never falls back to the source of a declared runtime entry.")
			if useSource = useSource && safe; useSource {
				missing.Severity = diag.Warning
			}
			r.fail(runtime, missing)
		}
		if !useSource {
			return runtimeFile
		}
	}
	if useSource {
		return sourceFile
	}
	relative, _ := filepath.Rel(r.plugin.Root, pluginpath.Join(r.plugin.Root, text(source)))
	relative = filepath.ToSlash(relative)
	twins := r.twins(relative, sourceFile != "")
	for _, twin := range twins {
		if file, safe := r.locate(twin, source); file != "" || !safe {
			return file
		}
	}
	switch {
	case at.managed != "" && len(twins) > 0 && at.release.Enforces(release.CompiledEntry):
		r.fail(source, diag.Warningf("compiled-entry-required", "installed plugin package requires compiled runtime output for TypeScript entry %s: expected %s",
			relative, strings.Join(twins, ", ")).WithFix("Install a release of the plugin that ships JavaScript."))
		return ""
	case sourceFile == "":
		r.fail(source, diag.Errorf("entry-not-found", "%s not found: %s", label, relative).
			WithFix("Correct the path in package.json. If it is compiled output, compile the plugin first."))
	}
	return sourceFile
}

// sourceOfUnbuilt returns the source of an entry that has not been compiled yet, or "".
func (r entryResolver) sourceOfUnbuilt(declaration *jsonedit.Value) string {
	file := pluginpath.SourceOf(r.plugin.Root, pluginpath.Join(r.plugin.Root, text(declaration)))
	if file != "" {
		r.fail(declaration, NotBuilt(r.plugin.Root, text(declaration), file))
	}
	return file
}

// NotBuilt says that a source file was taken in place of the compiled entry that package.json names.
func NotBuilt(root, entry, source string) *diag.Diagnostic {
	relative, _ := filepath.Rel(pluginpath.Real(root), source)
	return diag.Infof("entry-not-built", "%s is not built, so its source %s was taken", path.Clean(entry), filepath.ToSlash(relative))
}

// twins lists the compiled files that the host takes for an entry, best first.
func (r entryResolver) twins(entry string, entryExists bool) []string {
	switch at := r.plugin.place; {
	case at.origin == Bundled && !at.preferSource && !entryExists:
		return []string{strings.TrimSuffix(entry, path.Ext(entry)) + ".js"}
	case at.origin != Config && at.origin != Global && !at.preferSource:
		return nil
	}
	return CompiledTwins(entry)
}

// CompiledTwins lists the files that an installed package may have in place of a TypeScript entry, best first.
// The entry is a clean path from the root. JavaScript has no twins.
func CompiledTwins(entry string) (twins []string) {
	base := strings.TrimSuffix(entry, path.Ext(entry))
	var outputs []string
	switch fold(path.Ext(entry)) {
	case ".ts", ".tsx":
		outputs = []string{".js", ".mjs", ".cjs"}
	case ".mts":
		outputs = []string{".mjs", ".js", ".cjs"}
	case ".cts":
		outputs = []string{".cjs", ".js", ".mjs"}
	}
	for _, base := range unique([]string{"./dist/" + strings.TrimPrefix(base, "src/"), "./dist/" + base, base}) {
		for _, output := range outputs {
			twins = append(twins, base+output)
		}
	}
	return twins
}

// locate returns the real path of a file in the package, or "" if there is none. An unsafe path is reported.
func (r entryResolver) locate(entry string, declaration *jsonedit.Value) (file string, safe bool) {
	file = pluginpath.Join(r.plugin.Root, entry)
	problem := r.plugin.checkFile(file)
	if file = realPathIn(r.plugin.Root, file); file == "" && problem == "" {
		problem = "Keep every entry, and whatever it links to, inside the plugin's folder."
	}
	if problem != "" {
		r.fail(declaration, diag.Errorf("entry-outside-root", "extension entry escapes package directory: %s", entry).WithFix("%s", problem))
		return "", false
	}
	switch _, err := os.Stat(file); {
	case errors.Is(err, fs.ErrNotExist):
		return "", true
	case err != nil:
		r.fail(declaration, diag.Errorf("unreadable-entry", "extension entry unreadable (%s): %s", cause(err), entry))
		return "", false
	}
	return file, true
}

func (r entryResolver) fail(declaration *jsonedit.Value, problem *diag.Diagnostic) {
	r.report(problem.At(r.plugin.inPackage(declaration)))
}

// NotBuilt returns the notes on the entries whose source was taken.
func (s *Snapshot) NotBuilt() (notes []*diag.Diagnostic) {
	for _, f := range s.findings {
		if f.Code == "entry-not-built" {
			notes = append(notes, f)
		}
	}
	return notes
}
