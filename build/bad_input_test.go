package build

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/manifest"
)

type files = map[string]string

var badInputs = map[string]struct {
	source  string
	files   files
	options Options
	// want is the code, then the position. The message and remedy together must hold says.
	want, says string
}{
	"syntax error":               {source: "const é = '🦀'; const x: = 1", want: "syntax-error src/index.ts:1:26", says: `Unexpected "="`},
	"syntax error in an import":  {source: `import "./a.js"`, files: files{"src/a.ts": "\nlet = ;"}, want: "syntax-error src/a.ts:2:7"},
	"bad regular expression":     {source: "const a = 1;\nconst r = /(/;", want: "syntax-error src/index.ts:2:11"},
	"throw":                      {source: "interface A {}\n\nthrow new RangeError('too far');", want: "plugin-threw src/index.ts:3:11", says: "RangeError: too far"},
	"throw of a subclass":        {source: "class Mine extends Error {}\nthrow new Mine('x');", want: "plugin-threw src/index.ts:2:11"},
	"throw of a string":          {source: "let a = 1;\nif (a) throw 'no';", want: "plugin-threw src/index.ts:2:8", says: `"no"`},
	"call of undefined":          {source: "const api = { a: {} };\napi.a.run(1);", want: "plugin-threw src/index.ts:2:7", says: "api.a.run is not a function"},
	"throw inside a dependency":  {source: "import f from 'dep';\nf();", files: files{"node_modules/dep/index.js": "module.exports = () => { throw new Error('deep') }"}, want: "plugin-threw src/index.ts:2:1", says: "deep"},
	"exit":                       {source: "\nprocess.exit(0);", want: "process-exit src/index.ts:2:9"},
	"missing package":            {source: "import { a } from '@scope/absent/sub';\nexport default () => a;", want: "missing-package src/index.ts:1:19", says: "npm install @scope/absent`"},
	"listed package, pnpm":       {source: "import 'absent';", files: files{"package.json": `{"dependencies": {"absent": "1"}}`, "pnpm-lock.yaml": ""}, want: "missing-package src/index.ts:1:8", says: "`pnpm install`"},
	"missing file":               {source: "export * from './gone.js';", want: "module-not-found src/index.ts:1:15", says: "gone.js"},
	"removed SDK subpath":        {source: "import { a } from 'openclaw/plugin-sdk';\nexport default () => a;", want: "subpath-not-exported src/index.ts:1:19"},
	"missing export, JavaScript": {files: files{"a.mjs": "import { nope } from 'openclaw/plugin-sdk/core';\nexport const f = () => nope;"}, options: Options{Options: project.Options{Entry: "a.mjs"}}, want: "missing-export a.mjs:1:22", says: "'nope'"},
	"builtin that we lack":       {source: "import vm from 'node:vm';\nvm.runInNewContext('1');", want: "unsupported-builtin src/index.ts:2:4", says: "node:vm.runInNewContext"},
	"lacking builtin, caught":    {source: pluginNamed + "import vm from 'node:vm'; try { vm.runInNewContext('1') } catch {}; export default named('A');", want: "approximate-result ", says: "node:vm.runInNewContext"},
	"entry outside the root":     {options: Options{Options: project.Options{Entry: "../other.ts"}}, want: "entry-outside-root "},
	"declared entry outside":     {files: files{"package.json": `{"openclaw": {"extensions": ["../other.ts"]}}`}, want: "entry-outside-root package.json:1:30"},
	"entry not found":            {options: Options{Options: project.Options{Entry: "main.ts"}}, want: "entry-not-found ", says: "./main.ts"},
	"malformed package.json":     {files: files{"package.json": "{\n  \"name\": \"a\",\n}"}, want: "malformed-json package.json:2:14"},
	"malformed manifest":         {files: files{manifest.FileName: "{\n  id: demo\n}"}, want: "malformed-json openclaw.plugin.json:2:7"},
	"manifest that is a list":    {files: files{manifest.FileName: "[]"}, want: "malformed-json openclaw.plugin.json:1:1", says: "must be an object"},
	"malformed JSON import":      {source: "import './a.json';", files: files{"src/a.json": "{\n'a': 1}"}, want: "malformed-json src/a.json:2:1"},
	"no plugin":                  {source: "const a = 1;\nexport default { tools: [] };", want: "missing-register src/index.ts:2:1"},
	"register throws":            {source: "export default { register() {\nthrow new Error('no');\n} };", want: "plugin-threw src/index.ts:2:"},
	"top-level await":            {source: "\nconst a = await 1; export default a;", want: "top-level-await src/index.ts:2:11"},
	"await in a dependency":      {source: "import a from 'dep';\nexport default () => a;", files: files{"node_modules/dep/index.js": "export default await 1"}, want: "top-level-await src/index.ts:1:15", says: "index.js:1:16"},
	"promise that never settles": {source: "export default () => new Promise(() => {});", want: "never-settled "},
	"endless loop":               {source: "let a = 0;\nwhile (true) {}", options: Options{Options: project.Options{Engine: engine.Options{Timeout: 3 * time.Second}}}, want: "time-limit src/index.ts:2:1", says: "time limit of 3s"},
	"endless loop that catches":  {source: "for (;;) { try { for (;;) {} } catch {} }", options: Options{Options: project.Options{Engine: engine.Options{Timeout: time.Second}}}, want: "time-limit", says: "--timeout"},
	"endless built-in call":      {source: "new Array(2 ** 32 - 1).includes(1);", options: Options{Options: project.Options{Engine: engine.Options{Timeout: time.Second}}}, want: "time-limit"},
	"runaway allocation":         {source: "const kept = [];\nfor (;;) kept.push(new ArrayBuffer(1 << 24));", want: "memory-limit src/index.ts:2:", says: "512 MiB"},
	"runaway small allocations":  {source: "const kept = [];\nfor (;;) kept.push(new Array(500).fill(0));", options: Options{Options: project.Options{Engine: engine.Options{Timeout: time.Minute}}}, want: "memory-limit src/index.ts:2:"},
	"runaway recursion":          {source: "\nconst f = (n) => f(n + 1) + 1;\nf(0);", want: "stack-limit src/index.ts:2:18", says: "10000 nested calls"},
}

func TestBadInputNamesTheCauseAndChangesNothing(t *testing.T) {
	for name, c := range badInputs {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			before := files{"package.json": `{"name":"demo"}`, manifest.FileName: `{"id":"old"}`, "src/index.ts": c.source}
			maps.Copy(before, c.files)
			c.options.Root = enginetest.Folder(t, before)
			_, err := Run(t.Context(), c.options)
			if err == nil {
				t.Fatal("the build succeeded")
			}
			d := diag.From(err, "no diagnostic")
			place := filepath.ToSlash(strings.TrimPrefix(d.Where(), c.options.Root+string(filepath.Separator)))
			if got := fmt.Sprint(d.Code, " ", place); !strings.HasPrefix(got, c.want) || !strings.Contains(d.Message+d.Fix, c.says) {
				t.Errorf("got %s: %s %s", got, d.Message, d.Fix)
			}
			if lines := strings.Split(read(cmp.Or(d.File, c.options.Root)), "\n"); d.Line > 0 && d.LineText != lines[d.Line-1] {
				t.Errorf("the line shown is %q", d.LineText)
			}
			for _, file := range []string{manifest.FileName, manifest.PackageFileName} {
				if got := read(c.options.Root, file); got != before[file] {
					t.Errorf("%s became %s", file, got)
				}
			}
		})
	}
}

func TestAnEntryCannotLeaveTheRootThroughALink(t *testing.T) {
	dir := enginetest.Folder(t, files{"plugin/package.json": `{}`, "outside/index.ts": pluginNamed + `export default named("A");`})
	must(t, os.Symlink(filepath.Join(dir, "outside"), filepath.Join(dir, "plugin", "src")))
	if _, err := Run(t.Context(), Options{Options: project.Options{Root: filepath.Join(dir, "plugin")}}); err == nil || diag.From(err, "").Code != "entry-outside-root" {
		t.Errorf("error = %v", err)
	}
}

func TestAFolderWithoutPackageJSONIsNamed(t *testing.T) {
	root := t.TempDir()
	if _, err := Run(t.Context(), Options{Options: project.Options{Root: root}}); err == nil || !strings.Contains(err.Error(), filepath.Join(root, "package.json")) {
		t.Errorf("error = %v", err)
	}
}
