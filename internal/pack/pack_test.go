package pack

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/npm/tarball"
	"openclaw/internal/project"
	"openclaw/internal/validate"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

type files = map[string]string

// pemKey is put together here so that no scanner takes this file for a leak.
var pemKey = "-----BEGIN " + `PRIVATE KEY-----\n` + strings.Repeat("A", 64)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func entry(top string) string {
	return top + "\n" + `export default { id: "demo", register(api) { api.registerService({ id: "demo", start() {} }); } };`
}

func manifestWith(members string) string {
	return `{"id": "demo", "configSchema": {"type": "object"}, "activation": {"onStartup": true}` + members + `}`
}

// plugin writes a valid plugin, changed by some files, and returns its root. A text that starts with "-> " is a link.
func plugin(t *testing.T, folder string, changes files) string {
	t.Helper()
	all := files{
		"package.json": `{"name": "demo", "version": "1.0.0", "type": "module", "scripts": {"postinstall": "echo installed"},
			"dependencies": {"dep": "1.0.0"}, "openclaw": {"extensions": ["./index.ts"]}}`,
		"openclaw.plugin.json": manifestWith(""),
		"index.ts":             entry(""),
	}
	if changes["node_modules/dep"] == "" {
		all["node_modules/dep/package.json"] = `{"name": "dep"}`
	}
	maps.Copy(all, changes)
	root := filepath.Join(enginetest.Folder(t, nil), folder)
	for name, text := range all {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		if target, isLink := strings.CutPrefix(text, "-> "); !isLink {
			must(t, os.WriteFile(path, []byte(text), 0o600))
		} else if runtime.GOOS == "windows" {
			t.Skip("a symbolic link needs a privilege on Windows")
		} else {
			must(t, os.Symlink(target, path))
		}
	}
	return root
}

func run(t *testing.T, root string) *Result {
	t.Helper()
	result, err := Run(t.Context(), Options{Options: project.Options{Root: root}})
	must(t, err)
	return result
}

// unpacked packs a plugin, and returns the files of its archive once they have proved to be a valid plugin by themselves.
func unpacked(t *testing.T, root string) files {
	t.Helper()
	result, dir, content := run(t, root), t.TempDir(), files{}
	if diag.HasErrors(result.Diagnostics) {
		t.Fatal(result.Diagnostics)
	}
	must(t, tarball.Extract(t.Context(), result.Path, dir, tarball.Limits{Entries: 99, FileBytes: 1 << 20, AllBytes: 1 << 20}, func(string) bool { return true }))
	validated, err := validate.Run(t.Context(), project.Options{Root: dir, Publish: true}, false)
	if must(t, err); !validated.Valid {
		t.Fatal(validated.Errors)
	}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		content[name] = string(text)
		return err
	}))
	return content
}

func wantNames(t *testing.T, content files, want string) {
	t.Helper()
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(content)), func(name string) bool { return strings.HasPrefix(name, "dist/chunk.") })
	if got := strings.Join(names, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestDependenciesAreBundled(t *testing.T) {
	content := unpacked(t, plugin(t, "demo", files{
		"index.ts":                      entry(`import dep from "dep"; if (dep !== "b.txt") throw new Error(dep);`),
		"node_modules/dep/package.json": `{"name": "dep"}`,
		"node_modules/dep/index.js": `try { require("optional-speedup"); } catch {}
			require("openclaw/plugin-sdk/plugin-entry");
			if (typeof require === "function") module.exports = require("path").basename("a/b.txt");`,
		"dist/index.js": `throw new Error("stale");`,
	}))
	wantNames(t, content, "dist/index.js openclaw.plugin.json package.json")
	if pkg := content["package.json"]; strings.Contains(pkg, "postinstall") || strings.Contains(pkg, "dependencies") {
		t.Errorf("the package has something to install or run:\n%s", pkg)
	}
}

func TestSameBytesFromAnotherFolder(t *testing.T) {
	digest := func(folder, installedIn string) string {
		return run(t, plugin(t, folder, files{
			"index.ts":                       entry(`import dep from "dep"; export const later = () => import("./later.ts"); dep();`),
			"later.ts":                       `import dep from "dep"; export default dep;`,
			installedIn + "dep/package.json": `{"name": "dep"}`,
			installedIn + "dep/index.js":     `module.exports = () => 1;`,
		})).SHA256
	}
	if a, b := digest("one", "node_modules/"), digest("deep/er/two", "../../node_modules/"); a != b || a == "" {
		t.Errorf("the digests are %q and %q", a, b)
	}
}

func TestSidecarsAndModulesFoundByName(t *testing.T) {
	const contract = ` } from "openclaw/plugin-sdk/channel-entry-contract";`
	content := unpacked(t, plugin(t, "demo", files{
		"package.json": `{"name": "demo", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.ts"], "setupEntry": "./setup-entry.ts",
			"channel": {"id": "demo", "label": "Demo", "configuredState": {"specifier": "./src/probe", "exportName": "probe"}}}}`,
		"openclaw.plugin.json": manifestWith(`, "channels": ["demo"], "providerCatalogEntry": "./src/catalog.ts"`),
		"index.ts": `import { defineBundledChannelEntry` + contract + `export default defineBundledChannelEntry({ id: "demo", name: "Demo", description: "",
			importMetaUrl: import.meta.url, plugin: { specifier: "./src/index.js", exportName: "channel" } });`,
		"setup-entry.ts": `import { fileURLToPath } from "node:url"; import { defineBundledChannelSetupEntry` + contract + `export default defineBundledChannelSetupEntry({
			importMetaUrl: import.meta.url, plugin: { specifier: fileURLToPath(new URL("src/index.ts", import.meta.url).href), exportName: "channel" } });`,
		"src/index.ts": `export const channel = { id: "demo", meta: { id: "demo", label: "Demo", selectionLabel: "Demo", docsPath: "/demo", blurb: "Demo" },
			capabilities: { chatTypes: ["direct"] }, config: { listAccountIds: () => [], resolveAccount: () => ({}) } };`,
		"src/probe.ts":    `export const probe = () => true;`,
		"src/catalog.ts":  `export default [];`,
		"cli-metadata.ts": `export default { id: "demo", register() {} };`,
		"setup-api.ts":    `export default { id: "demo", register() {} };`,
	}))
	wantNames(t, content, "dist/catalog.js dist/cli-metadata.js dist/index-2.js dist/index.js dist/probe.js dist/setup-api.js dist/setup.js openclaw.plugin.json package.json")
	if !strings.Contains(content["package.json"], `"./dist/probe.js"`) || !strings.Contains(content["openclaw.plugin.json"], `"./dist/catalog.js"`) {
		t.Errorf("a path was not repointed:\n%s%s", content["package.json"], content["openclaw.plugin.json"])
	}
}

func TestSkillsShipWithoutSecrets(t *testing.T) {
	wantNames(t, unpacked(t, plugin(t, "demo", files{
		"openclaw.plugin.json": manifestWith(`, "skills": ["./skills"]`),
		"assets/icon.png":      "icon", "assets/draft.psd": "draft", "shared.md": "shared", ".env": "TOKEN=1", "../private.md": "private",
		"skills/a/SKILL.md": "# A", "skills/a/.env.local": "TOKEN=1", "skills/a/server.key": "key", "skills/a/notes.txt": pemKey,
		"skills/a/shared.md": "-> ../../shared.md", "skills/a/settings.txt": "-> ../../.env", "skills/a/private.md": "-> ../../../private.md",
		"skills/a/loop": "-> ..", "skills/a/broken": "-> nowhere",
	})), "assets/draft.psd assets/icon.png dist/index.js openclaw.plugin.json package.json shared.md skills/a/SKILL.md skills/a/shared.md")
}

func TestWorkspacePackagesAreBundled(t *testing.T) {
	content := unpacked(t, plugin(t, "demo", files{
		"index.ts":            entry(`import { word } from "dep"; console.log(word);`),
		"node_modules/dep":    "-> ../../lib",
		"../lib/package.json": `{"name": "dep", "main": "src/index.ts"}`,
		"../lib/src/index.ts": `export { word } from "../word.ts";`,
		"../lib/word.ts":      `export const word = "from the workspace";`,
	}))
	if !strings.Contains(content["dist/index.js"], "from the workspace") {
		t.Error(content["dist/index.js"])
	}
}

func TestRefusals(t *testing.T) {
	lazily := func(specifier string) string { return entry(`export const later = () => import("` + specifier + `");`) }
	dependency := func(code string) files {
		return files{"index.ts": lazily("dep"), "node_modules/dep/package.json": `{"name": "dep"}`, "node_modules/dep/index.js": code, "node_modules/dep/a.node": ""}
	}
	for name, c := range map[string]struct {
		code, mentions string
		files          files
	}{
		"invalid plugin":          {"plugin-threw", "broken", files{"index.ts": entry(`throw new Error("broken");`)}},
		"native addon":            {"cannot-bundle", "dependency dep", dependency(`require("./a.node");`)},
		"addon found at run time": {"cannot-bundle", "a.node is a native addon", dependency(`require(__dirname + "/a." + process.env.KIND);`)},
		"ignored and not bundled": {"file-ignored", "local.json", files{"index.ts": lazily("./local.json") + "console.log(import.meta.url);", "local.json": "{}", ".gitignore": "local.json"}},
		"outside and not bundled": {"file-outside-root", "outside.json", files{"index.ts": lazily("../outside.json") + "console.log(import.meta.url);", "../outside.json": "{}"}},
		"JSON outside":            {"file-outside-root", "outside.json", files{"index.ts": lazily("../outside.json"), "../outside.json": "{}"}},
		"link to it":              {"file-outside-root", "outside.json", files{"index.ts": lazily("./data.json"), "data.json": "-> ../outside.json", "../outside.json": "{}"}},
		"secret by name":          {"secret-imported", ".env.json", files{"index.ts": lazily("./.env.json"), ".env.json": "{}"}},
		"private key":             {"secret-imported", "account.json", files{"index.ts": lazily("./account.json"), "account.json": `{"key": "` + pemKey + `"}`}},
		"page without the SDK": {"control-ui-needs-sdk", "not installed", files{
			"package.json": `{"name": "demo", "version": "1.0.0", "openclaw": {"extensions": ["./index.ts"], "controlUi": "./ui.ts"}}`,
			"ui.ts":        `import "openclaw/plugin-sdk/control-ui";`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			root := plugin(t, "demo", c.files)
			problems := run(t, root).Diagnostics
			if !slices.ContainsFunc(problems, func(d *diag.Diagnostic) bool {
				return d.Severity == diag.Error && d.Code == c.code && strings.Contains(d.Message, c.mentions)
			}) {
				t.Errorf("got %v", problems)
			}
			if _, err := os.Stat(filepath.Join(root, "demo.tgz")); err == nil {
				t.Error("an archive was left")
			}
		})
	}
}

func TestDataThatIsReadAndNotPackedIsNamed(t *testing.T) {
	root := plugin(t, "demo", files{
		"data/prompt.txt": "Be brief.", ".gitignore": "data",
		"index.ts": `import { readFileSync } from "node:fs";
			export default (api) => { for (const file of ["data/prompt.txt", "package.json"]) readFileSync(api.resolvePath(file)); };`,
	})
	if found := run(t, root).Diagnostics; len(found) != 1 || found[0].Code != "file-left-out" || !strings.Contains(found[0].Message, "data/prompt.txt") {
		t.Errorf("%+v", found)
	}
}
