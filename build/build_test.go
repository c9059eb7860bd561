package build

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/manifest"
)

func TestMain(m *testing.M) {
	os.Exit(enginetest.Main(m))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns a file's text, or "" if it is absent.
func read(path ...string) string {
	data, _ := os.ReadFile(filepath.Join(path...))
	return string(data)
}

// TestRecordedCases compares with what the real OpenClaw wrote, first with an empty code cache and then a filled one.
func TestRecordedCases(t *testing.T) {
	packages, err := filepath.Abs("../testdata/node_modules")
	must(t, err)
	if _, err := os.Stat(packages); err != nil {
		t.Fatal("the packages that the cases import are not installed; run `make test`")
	}
	cases, err := filepath.Glob("../testdata/build/*")
	must(t, err)
	for _, dir := range cases {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			workspace := t.TempDir()
			must(t, os.Symlink(packages, filepath.Join(workspace, "node_modules")))
			options := Options{Options: project.Options{Root: filepath.Join(workspace, "plugin")}}
			if args := strings.Fields(read(dir, "args")); len(args) == 2 && args[0] == "--entry" {
				options.Entry = args[1]
			}
			for range 2 {
				must(t, os.RemoveAll(options.Root))
				must(t, os.CopyFS(options.Root, os.DirFS(dir)))
				compareWithRecording(t, dir, options)
			}
		})
	}
}

func compareWithRecording(t *testing.T, dir string, options Options) {
	t.Helper()
	result, err := Run(t.Context(), options)
	if hostError := read(dir, "expected", "error.txt"); hostError != "" {
		if weAccept := read(dir, "we-accept.txt") != ""; weAccept != (err == nil) {
			t.Fatalf("error = %v, where the host says %s", err, hostError)
		}
		return
	}
	must(t, err)
	for _, warning := range result.Warnings {
		t.Errorf("warning: %v", warning)
	}
	for _, name := range []string{manifest.FileName, manifest.PackageFileName} {
		got, want := read(options.Root, name), read(dir, "expected", name)
		// A file that was there keeps its layout, where the host formats it anew.
		if read(dir, name) == "" && got != want || !jsonedit.Equal(valuesOf(t, got), valuesOf(t, want)) {
			t.Errorf("%s is\n%s\nbut the host wrote\n%s", name, got, want)
		}
	}
}

// valuesOf reads JSON as JavaScript would write it back, which turns an infinite number into null.
func valuesOf(t *testing.T, text string) *jsonedit.Value {
	t.Helper()
	document, err := jsonedit.Parse("", text, jsonedit.JSON)
	must(t, err)
	document, err = jsonedit.Parse("", document.Root.String(), jsonedit.JSON)
	must(t, err)
	return document.Root
}

const pluginNamed = `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
export const named = (name) => defineToolPlugin({ id: "demo", name, description: "", tools: () => [] });`

func TestTheNextBuildSeesAnEditToAnyInput(t *testing.T) {
	inputs := map[string]string{
		"src/own.ts":                          `export default "OLD"`,
		"src/data.json":                       `"OLD"`,
		"src/common.cjs":                      `module.exports = "OLD"`,
		"text.txt":                            `OLD`,
		"node_modules/dep/inner.js":           `export default "OLD"`,
		"node_modules/switched/package.json":  `{"main": "OLD.js"}`,
		"node_modules/typebox/deep/inside.js": `export default "OLD"`,
	}
	files := map[string]string{
		"package.json": `{}`, "src/named.ts": pluginNamed,
		"node_modules/dep/index.js":         `export { default } from "./inner.js"`,
		"node_modules/switched/OLD.js":      `module.exports = "OLD"`,
		"node_modules/switched/NEW.js":      `module.exports = "NEW"`,
		"node_modules/typebox/package.json": `{"name": "typebox"}`,
		"node_modules/typebox/index.js":     `export { default } from "./deep/inside.js"`,
		"src/index.ts": `import a from "./own.js"; import b from "./data.json"; import c from "./common.cjs"; import d from "dep";
			import e from "switched"; import f from "typebox"; import { readFileSync } from "node:fs"; import { named } from "./named.js";
			export default named([a, b, c, d, e, f, readFileSync(new URL("../text.txt", import.meta.url))].join());`,
	}
	maps.Copy(files, inputs)
	root := enginetest.Folder(t, files)
	edited := 0
	for name, text := range inputs {
		_, err := Run(t.Context(), Options{Options: project.Options{Root: root}})
		must(t, err)
		// The same size and time, so that only the content can tell.
		path := filepath.Join(root, name)
		info, err := os.Stat(path)
		must(t, err)
		must(t, os.WriteFile(path, []byte(strings.Replace(text, "OLD", "NEW", 1)), 0o600))
		must(t, os.Chtimes(path, info.ModTime(), info.ModTime()))
		_, err = Run(t.Context(), Options{Options: project.Options{Root: root}})
		must(t, err)
		if edited++; strings.Count(read(root, manifest.FileName), "NEW") != edited {
			t.Fatalf("the edit to %s was missed:\n%s", name, read(root, manifest.FileName))
		}
	}
}

type onWrite func()

func (f onWrite) Write(data []byte) (int, error) {
	f()
	return len(data), nil
}

func TestAnEditSavedDuringTheBuildIsNotUndone(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{
		"package.json": `{}`, "src/named.ts": pluginNamed,
		"src/index.ts": `import { named } from "./named.js"; console.log(); export default named("Demo");`,
	})
	const edit = `{"license": "MIT"}`
	save := onWrite(func() { _ = os.WriteFile(filepath.Join(root, "package.json"), []byte(edit), 0o600) })
	_, err := Run(t.Context(), Options{Options: project.Options{Root: root, Engine: engine.Options{Console: save}}})
	if err == nil || read(root, "package.json") != edit {
		t.Errorf("error = %v, and package.json is %s", err, read(root, "package.json"))
	}
}

func TestWarnsOfWhatItCannotVouchFor(t *testing.T) {
	for code, files := range map[string]map[string]string{
		"invalid-manifest": {"package.json": `{}`, "src/index.ts": `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
			export default defineToolPlugin({ name: "No id", tools: () => [] });`},
		"control-ui-needs-sdk": {"package.json": `{"openclaw": {"controlUi": "./ui.ts"}}`, "ui.ts": `import "openclaw/plugin-sdk/control-ui";`, "src/index.ts": pluginNamed + `export default named("A");`},
		"unhandled-rejection":  {"package.json": `{}`, "src/index.ts": pluginNamed + `Promise.reject(new Error("lost")); export default named("A");`},
	} {
		result, err := Run(t.Context(), Options{Options: project.Options{Root: enginetest.Folder(t, files)}})
		if err != nil || len(result.Warnings) != 1 || result.Warnings[0].Code != code {
			t.Errorf("%s: got %v, %v", code, result.Warnings, err)
		}
	}
}

func TestWarnsOfCompiledOutputOlderThanItsSource(t *testing.T) {
	root := enginetest.Folder(t, map[string]string{"package.json": `{}`, "src/index.ts": ``, "dist/index.js": pluginNamed + `export default named("A");`})
	entry := filepath.Join(root, "dist", "index.js")
	info, err := os.Stat(entry)
	must(t, err)
	must(t, os.Chtimes(entry, info.ModTime(), info.ModTime().Add(-2*checkoutSkew)))
	result, err := Run(t.Context(), Options{Options: project.Options{Root: root, Entry: entry}})
	if err != nil || len(result.Warnings) != 1 || result.Warnings[0].Code != "stale-compiled-entry" {
		t.Errorf("got %v, %v", result.Warnings, err)
	}
}

func TestTheExampleInTheReadmeIsUpToDate(t *testing.T) {
	result, err := Run(t.Context(), Options{Options: project.Options{Root: "../testdata/examples/dice"}, Check: true})
	must(t, err)
	if differences := result.Manifest.Diff + result.Package.Diff; differences != "" || len(result.Warnings) > 0 {
		t.Errorf("warnings %v, differences:\n%s", result.Warnings, differences)
	}
}
