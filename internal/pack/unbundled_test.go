package pack

import (
	"maps"
	"strings"
	"testing"
)

// Each plugin here throws as it loads unless it finds what it looks for, and unpacked loads it from its archive.

const check = `const check = (got, want) => { if (got !== want) throw new Error(got + " is not " + want); };`

func TestAPluginReadsItsOwnVersion(t *testing.T) {
	content := unpacked(t, plugin(t, "demo", files{
		"package.json": `{"name": "demo", "version": "1.2.3", "homepage": "kept", "type": "module", "scripts": {"postinstall": "echo installed"}, "openclaw": {"extensions": ["./index.js"]}}`,
		"index.js":     entry(check + `import { createRequire } from "node:module"; check(createRequire(import.meta.url)("./package.json").version, "1.2.3");`),
	}))
	wantNames(t, content, "index.js index.ts openclaw.plugin.json package.json")
	if pkg := content["package.json"]; strings.Contains(pkg, "postinstall") || !strings.Contains(pkg, "homepage") {
		t.Error(pkg)
	}
}

func TestADependencyThatCannotBeBundledKeepsItsFiles(t *testing.T) {
	for name, code := range map[string]string{
		"computed require":   `module.exports = require(["./", "word.js"].join(""));`,
		"require as a value": `const load = [require][0]; module.exports = load("./word.js");`,
		"__dirname":          `module.exports = require("fs").readFileSync(__dirname + "/word.txt", "utf8");`,
		"require.resolve":    `module.exports = require("fs").readFileSync(require.resolve("./word.txt"), "utf8");`,
	} {
		t.Run(name, func(t *testing.T) {
			content := unpacked(t, plugin(t, "demo", files{
				"index.ts":                  entry(check + `import word from "dep"; check(word, "hello");`),
				"node_modules/dep/index.js": code, "node_modules/dep/word.js": `module.exports = "hello";`, "node_modules/dep/word.txt": "hello",
				"node_modules/dep/index.js.map": "{}", "node_modules/dep/.env": "TOKEN=1", "node_modules/tool/package.json": `{"name": "tool"}`,
			}))
			wantNames(t, content, "index.ts node_modules/dep/index.js node_modules/dep/package.json node_modules/dep/word.js node_modules/dep/word.txt openclaw.plugin.json package.json")
			if pkg := content["package.json"]; strings.Contains(pkg, `"dependencies"`) || !strings.Contains(pkg, `"peerDependencies"`) {
				t.Errorf("the host would run npm, or not find the dependency:\n%s", pkg)
			}
		})
	}
}

func TestTwoVersionsAreLaidOutAlikeWhoeverInstalledThem(t *testing.T) {
	install := func(dep, one, two string, links files) string {
		maps.Copy(links, files{
			"package.json":        `{"name": "demo", "version": "1.0.0", "type": "module", "dependencies": {"dep": "1", "word": "1"}, "openclaw": {"extensions": ["./index.ts"]}}`,
			"index.ts":            entry(check + `import dep from "dep"; import word from "word"; check(word + dep, "onetwo"); console.log(import.meta.url);`),
			dep + "/package.json": `{"name": "dep", "dependencies": {"word": "2"}}`, dep + "/index.js": `module.exports = require(["wo", "rd"].join(""));`,
			one + "/package.json": `{"name": "word", "version": "1.0.0"}`, one + "/index.js": `module.exports = "one";`,
			two + "/package.json": `{"name": "word", "version": "2.0.0"}`, two + "/index.js": `module.exports = "two";`,
		})
		return plugin(t, "demo", links)
	}
	npm := unpacked(t, install("node_modules/dep", "../node_modules/word", "node_modules/dep/node_modules/word", files{}))
	const store = "node_modules/.pnpm/"
	pnpm := unpacked(t, install(store+"dep/node_modules/dep", store+"one/node_modules/word", store+"two/node_modules/word", files{
		"node_modules/dep": "-> .pnpm/dep/node_modules/dep", "node_modules/word": "-> .pnpm/one/node_modules/word", store + "dep/node_modules/word": "-> ../../two/node_modules/word",
	}))
	if !maps.Equal(npm, pnpm) {
		t.Errorf("npm gives %v\npnpm gives %v", npm, pnpm)
	}
}

func TestANamedFolderInsideADependencyIsPartOfIt(t *testing.T) {
	for _, top := range []string{"", "console.log(import.meta.url);"} {
		unpacked(t, plugin(t, "demo", files{
			"package.json": `{"name": "demo", "version": "1.0.0", "type": "module", "dependencies": {"far": "1"}, "openclaw": {"extensions": ["./index.ts"]}}`,
			"index.ts":     entry(`import "far";` + top), "../node_modules/far/package.json": `{"name": "far", "main": "a/index.js"}`,
			"../node_modules/far/a/package.json": `{"name": "far"}`, "../node_modules/far/a/index.js": `require("../state.js");`, "../node_modules/far/state.js": "",
		}))
	}
}

func TestIgnoredFilesStayOutOfAnUnbundledArchive(t *testing.T) {
	wantNames(t, unpacked(t, plugin(t, "demo", files{
		"package.json": `{"name": "demo", "version": "1.0.0", "type": "module", "files": ["dist", "data/*.@(txt|json)"], "dependencies": {"dep": "workspace:*"},
			"openclaw": {"extensions": ["./dist/index.js"]}}`,
		".gitignore": "dist\n*.local.*\ntoken.json", "data/words.txt": "", "data/token.json": "{}", "data/other.csv": "", "notes.md": "",
		"src/index.ts": entry(check + `import { readFileSync } from "node:fs"; import { word } from "dep"; import "./linked.ts";
			check(readFileSync(import.meta.dirname + "/prompt.md", "utf8"), word); export const later = (name) => import(name);`),
		"src/prompt.md": "hello", "src/tools/a.ts": "", "src/tools/a.test.ts": "", "src/keys.local.ts": "", "src/.env": "", "src/linked.ts": "-> ../shared.ts", "shared.ts": "",
		"src/setup-api.ts": `export default { id: "demo", register() {} };`,
		"node_modules/dep": "-> ../../lib", "../lib/package.json": `{"name": "dep", "main": "dist/index.js", "files": ["dist", "*.json"]}`, "../lib/.gitignore": "dist\nmine.json",
		"../lib/dist/index.js": `exports.word = "hello";`, "../lib/dist/more.js": "", "../lib/mine.json": "{}", "../lib/draft.md": "",
	})), "data/words.txt node_modules/dep/dist/index.js node_modules/dep/dist/more.js node_modules/dep/package.json openclaw.plugin.json package.json "+
		"setup-api.cts shared.ts src/index.ts src/linked.ts src/prompt.md src/setup-api.ts src/tools/a.ts")
}

func TestAnIgnoredBuildKeepsWhatAComputedImportMayName(t *testing.T) {
	root := plugin(t, "demo", files{
		"package.json": `{"name": "demo", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./dist/index.js"]}}`,
		".gitignore":   "dist\n*.ts", "dist/index.js": entry(`export const later = (name) => import(name);`),
		"dist/tool.js": "", "dist/tool.d.ts": "", "dist/tool.js.map": "{}", "dist/token.json": "{}",
	})
	result, listed := run(t, root), files{}
	for _, file := range result.Files {
		listed[file.Path] = ""
	}
	wantNames(t, listed, "dist/index.js dist/tool.js openclaw.plugin.json package.json")
	if last := result.Diagnostics[len(result.Diagnostics)-1]; last.Code != "file-left-out" || !strings.Contains(last.Message, "dist/token.json") {
		t.Errorf("got %v", result.Diagnostics)
	}
}

func TestADependencyOfTypesIsPackedBecauseTheHostAsksForIt(t *testing.T) {
	wantNames(t, unpacked(t, plugin(t, "demo", files{
		"index.ts":                      entry(`console.log(import.meta.url);`),
		"node_modules/dep/package.json": `{"name": "dep", "dependencies": {"@types/a": "1"}}`, "node_modules/@types/a/package.json": `{"name": "@types/a"}`,
	})), "index.ts node_modules/@types/a/package.json node_modules/dep/package.json openclaw.plugin.json package.json")
}

func TestAProgramIsPackedWithWhatItImports(t *testing.T) {
	wantNames(t, unpacked(t, plugin(t, "demo", files{
		"openclaw.plugin.json": manifestWith(`, "mcpServers": {"a": {"command": "node", "args": ["./server.js"]}}`),
		"server.js":            `import "helper";`, "node_modules/helper/package.json": `{"name": "helper", "bin": "index.js"}`, "node_modules/helper/index.js": "",
	})), "index.ts node_modules/.bin/helper node_modules/dep/package.json node_modules/helper/index.js node_modules/helper/package.json openclaw.plugin.json package.json server.js")
}

func TestOnlyWhatAnAgentMayProposeHasAnActivation(t *testing.T) {
	if result := run(t, plugin(t, "demo", nil)); result.Activation == nil {
		t.Error("a bundle has no activation")
	}
	result := run(t, plugin(t, "demo", files{"index.ts": entry(`console.log(import.meta.url);`)}))
	if result.Activation != nil || len(result.Diagnostics) != 1 || result.Diagnostics[0].Code != "not-bundled" {
		t.Errorf("got %v and %v", result.Activation, result.Diagnostics)
	}
}
