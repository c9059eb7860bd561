package commands

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"openclaw/internal/lab/enginetest"
)

func TestTheCacheNeverChangesAnAnswer(t *testing.T) {
	t.Parallel()
	root := enginetest.Folder(t, map[string]string{
		"package.json":         `{"name": "p", "type": "module", "dependencies": {"dep": "1"}, "openclaw": {"extensions": ["./index.js"]}}`,
		"openclaw.plugin.json": `{"id": "p", "configSchema": {"type": "object"}}`,
		"index.js": `import { sdk } from "openclaw/plugin-sdk/core"; import { dep } from "dep";
			globalThis.setByPlugin = process.env.SHADE;
			export default (api) => { api.registerService({ id: ["own1", sdk, dep(), process.env.SHADE, globalThis.leftOver].join("-"), start() {} }); globalThis.leftOver = "leaked"; };`,
		"node_modules/dep/package.json":      `{"name": "dep", "type": "module", "sideEffects": false, "exports": "./index.js"}`,
		"node_modules/dep/index.js":          `import { word } from "inner"; const seen = String(globalThis.setByPlugin); export const dep = () => word + seen;`,
		"node_modules/inner/package.json":    `{"name": "inner", "main": "index.js"}`,
		"node_modules/inner/index.js":        `exports.word = "dep1";`,
		"node_modules/openclaw/package.json": `{"name": "openclaw", "version": "2026.9.6", "type": "module", "exports": {"./plugin-sdk/core": "./core.js"}}`,
		"node_modules/openclaw/core.js":      `export const sdk = "sdk1";`,
	})
	home := t.TempDir()
	expect := func(shade, want string) {
		t.Helper()
		// The first run learns what to link, the second takes the image, and the third starts from it.
		for range 3 {
			command := exec.CommandContext(t.Context(), "openclaw", "plugins", "inspect", root, "--runtime", "--json")
			command.Env = append(os.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "LocalAppData="+home, "SHADE="+shade)
			if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), `"`+want+`"`) || strings.Contains(string(output), "leaked") {
				t.Fatalf("want the service %s, got %v\n%s", want, err, output)
			}
		}
	}
	edit := func(name, from, to string) {
		t.Helper()
		file := filepath.Join(root, name)
		info, _ := os.Stat(file)
		text, _ := os.ReadFile(file)
		// A package manager gives every file the same date.
		if err := os.WriteFile(file, bytes.Replace(text, []byte(from), []byte(to), 1), 0o600); err != nil || runtime.GOOS != "windows" && os.Chtimes(file, info.ModTime(), info.ModTime()) != nil {
			t.Fatal(err)
		}
	}
	expect("crimson", "own1-sdk1-dep1crimson-crimson-")
	images, _ := filepath.Glob(filepath.Join(home, "openclaw-toolkit/code/images/*/*"))
	if runtime.GOOS == "linux" && len(images) == 0 {
		t.Fatal("no image was stored")
	}
	for _, file := range images {
		if image, _ := os.ReadFile(file); bytes.Contains(image, []byte("crimson")) || bytes.Contains(image, []byte("own1")) {
			t.Errorf("%s holds the environment or the plugin's own code", file)
		}
	}
	expect("teal", "own1-sdk1-dep1teal-teal-")
	edit("index.js", "own1", "own2")
	edit("node_modules/inner/index.js", "dep1", "dep2")
	expect("teal", "own2-sdk1-dep2teal-teal-")
	edit("node_modules/openclaw/core.js", "sdk1", "sdk2")
	expect("teal", "own2-sdk2-dep2teal-teal-")

	nearer := filepath.Join(root, "node_modules/dep/node_modules/inner")
	if err := os.CopyFS(nearer, os.DirFS(filepath.Join(root, "node_modules/inner"))); err != nil {
		t.Fatal(err)
	}
	edit("node_modules/dep/node_modules/inner/index.js", "dep2", "dep3")
	expect("teal", "own2-sdk2-dep3teal-teal-")

	enginetest.Damage(t, home)
	expect("teal", "own2-sdk2-dep3teal-teal-")
}
