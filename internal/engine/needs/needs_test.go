package needs

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func write(t *testing.T, root string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFind(t *testing.T) {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	write(t, root, map[string]string{
		"lazy.ts":                         `import "node:sqlite";`,
		"node_modules/socket/index.js":    `module.exports = require("inner");`,
		"node_modules/inner/index.js":     `const net = require("net"); exports.open = () => net.connect(1);`,
		"node_modules/plain/index.js":     `exports.ok = require("net").isIP; if (globalThis.WebAssembly) WebAssembly.validate;`,
		"node_modules/relay/index.js":     `exports.open = (options) => new (options.socket || WebSocket)(options.url);`,
		"node_modules/addon/index.js":     `module.exports = require(path);`,
		"node_modules/addon/package.json": `{}`,
		"node_modules/addon/binding.gyp":  ``,
		"node_modules/openclaw/index.js":  `require("child_process");`,
	})
	for source, want := range map[string]string{
		`import { spawn } from "child_process";`:                      "[{node:child_process index.ts}]",
		`import type { ChildProcess } from "child_process";`:          "[]",
		`import { request, Server } from "node:http"; let s: Server;`: "[]",
		`import { Server } from "node:http"; new Server();`:           "[{node:http.Server index.ts}]",
		`import web from "node:http"; web.createServer();`:            "[{node:http.createServer index.ts}]",
		`import * as c from "node:crypto"; c.createHash(); c.sign();`: "[{node:crypto.sign index.ts}]",
		`import c from "node:crypto"; c.createHash("sha1");`:          "[]",
		`export const later = () => import("./lazy.js");`:             "[{node:sqlite lazy.ts}]",
		`import "socket";`: "[{node:net.connect socket}]",
		`import "relay";`:  "[{WebSocket relay}]",
		`import "addon";`:  "[{a native addon addon}]",
		`import "plain"; import "openclaw"; import "absent";`:          "[]",
		`import { fetch, Pool } from "undici"; new Pool();`:            "[{undici.Pool index.ts}]",
		`export const open = (url: string) => new WebSocket(url);`:     "[{WebSocket index.ts}]",
		`// import "node:vm"` + "\n" + `const text = 'require("vm")';`: "[]",
	} {
		write(t, root, map[string]string{"index.ts": source})
		if got := fmt.Sprint(Find(root, []string{filepath.Join(root, "index.ts")}, "")); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestABundledPluginsSDKIsNotRead(t *testing.T) {
	sdk, _ := filepath.EvalSymlinks(t.TempDir())
	write(t, sdk, map[string]string{
		"package.json": `{"name": "openclaw"}`, "dist/chunk.js": `require("child_process");`, "dist/p/index.js": `require("../chunk.js"); require("vm");`,
	})
	root := filepath.Join(sdk, "dist", "p")
	if got := fmt.Sprint(Find(root, []string{filepath.Join(root, "index.js")}, "")); got != "[{node:vm index.js}]" {
		t.Errorf("got %s", got)
	}
}

func TestAChangedDependencyIsReadAgain(t *testing.T) {
	root, _ := filepath.EvalSymlinks(t.TempDir())
	cacheDir := t.TempDir()
	for _, step := range []struct {
		files map[string]string
		want  string
	}{
		{map[string]string{"index.js": `require("outer");`, "node_modules/outer/index.js": `try { require("optional") } catch {}`}, "[]"},
		{map[string]string{"node_modules/optional/index.js": `require("vm");`}, "[{node:vm outer}]"},
		{nil, "[{node:vm outer}]"},
		{map[string]string{"node_modules/optional/index.js": `require("path");`}, "[]"},
	} {
		write(t, root, step.files)
		if got := fmt.Sprint(Find(root, []string{filepath.Join(root, "index.js")}, cacheDir)); got != step.want {
			t.Errorf("after %v: got %s, want %s", step.files, got, step.want)
		}
	}
}
