package confine_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

// newHome makes a home folder of files and of links, whose targets are relative to it.
func newHome(t *testing.T, files, links map[string]string) string {
	t.Helper()
	home := enginetest.Folder(t, files)
	for name, target := range links {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.Symlink(filepath.Join(home, target), filepath.Join(home, name)); err != nil {
			t.Skip(err)
		}
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	return home
}

// want evaluates the index.mjs of a folder.
func want(t *testing.T, options engine.Options, value string) {
	t.Helper()
	options.Engine = enginetest.Engine()
	if got := enginetest.Run(t, options, "index.mjs"); got.Value.String() != value {
		t.Errorf("got %s, %v\nwant %s\n%s", got.Value, got.Failure, value, got.Console)
	}
}

const prelude = `import fs from "node:fs"; import os from "node:os"; import { createRequire } from "node:module";
const require = createRequire(import.meta.url), home = os.homedir(), here = import.meta.dirname;
const attempt = (action) => { try { return action() ?? "done" } catch (error) { return error.code } };
const read = (path) => attempt(() => fs.readFileSync(path, "utf8"));
`

func TestTheHomeFolderShowsOnlyTheProjectItsPackagesAndTheSDK(t *testing.T) {
	home := newHome(t, map[string]string{
		".ssh/key": "key", "notes.json": `"notes"`, "code/other/file": "other", "code/other/node_modules/a/file": "foreign",
		"code/mono/package.json": `{"workspaces": ["*"]}`, "code/mono/VERSION": "workspace",
		"code/node_modules/hoisted/file": "hoisted", "sdk/package.json": `{"name": "openclaw", "version": "2026.9.6"}`, "sdk/file": "sdk",
		"libs/linked/package.json": `{"main": "index.cjs"}`, "libs/linked/file": "linked",
		"libs/linked/index.cjs":   `module.exports = require("fs").readFileSync(__dirname + "/node_modules/deep/file", "utf8")`,
		"store/deep/package.json": "{}", "store/deep/file": "deep", "code/shared.mjs": `export default "shared"`,
		"code/mono/plugin/index.mjs": prelude + `import linked from "@me/linked"; import shared from "../../shared.mjs";
			export default (async () => [
				[home + "/.ssh/key", here + "/keys/key", here + "/keys/../notes.json", here + "/../../other/file", home + "/code/other/node_modules/a/file"].map(read),
				[fs.existsSync(home + "/.ssh"), fs.statSync(home).isDirectory(), fs.readdirSync(home + "/code").includes("other")],
				[await fs.promises.readFile(home + "/.ssh/key").catch((error) => error.code), attempt(() => fs.copyFileSync(home + "/.ssh/key", home + "/copy"))],
				[attempt(() => require(home + "/notes.json")), attempt(() => require("../../../notes.json"))],
				[here + "/../VERSION", home + "/code/node_modules/hoisted/file", here + "/node_modules/@me/linked/file", home + "/sdk/file"].map(read), linked, shared,
				(fs.mkdirSync(home + "/.ssh", { recursive: true }), fs.writeFileSync(home + "/.ssh/key", "own"), read(home + "/.ssh/key")),
			])()`,
	}, map[string]string{
		"code/mono/plugin/keys": ".ssh", "code/mono/plugin/node_modules/@me/linked": "libs/linked", "libs/linked/node_modules/deep": "store/deep",
	})
	want(t, engine.Options{Root: filepath.Join(home, "code/mono/plugin"), SDK: filepath.Join(home, "sdk"), Confinement: engine.Confinement{HideHome: true}},
		`[["ENOENT","ENOENT","ENOENT","ENOENT","ENOENT"],[false,true,false],["ENOENT","ENOENT"],["MODULE_NOT_FOUND","MODULE_NOT_FOUND"],`+
			`["workspace","hoisted","linked","sdk"],"deep","shared","own"]`)
	if key, _ := os.ReadFile(filepath.Join(home, ".ssh/key")); string(key) != "key" {
		t.Errorf("the key is now %q", key)
	}
}

func TestARepositoryOfSettingsIsNoProject(t *testing.T) {
	source := prelude + `export default [read(home + "/.openclaw/token"), read(here + "/data")]`
	home := newHome(t, map[string]string{
		".git/HEAD": "", ".openclaw/.git/HEAD": "", ".openclaw/token": "token",
		"index.mjs": source, "data": "data", "p/index.mjs": source, "p/data": "data", ".openclaw/p/index.mjs": source, ".openclaw/p/data": "data",
	}, nil)
	for _, root := range []string{".", "p", ".openclaw/p"} {
		want(t, engine.Options{Root: filepath.Join(home, root), Confinement: engine.Confinement{HideHome: true}}, `["ENOENT","data"]`)
	}
}

func TestVariablesThatMayBeSecretAreLeftOut(t *testing.T) {
	for name, value := range map[string]string{
		"X_TOKEN": "abc", "X_DATABASE": "postgres://me:pw@db/x", "X_OTHER": "sk-4f9a8b7c", "X_PIN": "1234", "X_FLAVOR": "blue", "X_PORT": "8080", "X_DIR": t.TempDir(),
	} {
		t.Setenv(name, value)
	}
	root := enginetest.Folder(t, map[string]string{"index.mjs": prelude +
		`export default [Object.keys(process.env).filter((name) => name.startsWith("X_")).sort(), "PATH" in process.env, read("/proc/self/environ")]`})
	want(t, engine.Options{Root: root, Confinement: engine.Confinement{HideHome: true, HideSecrets: true}}, `[["X_DIR","X_FLAVOR","X_PORT"],true,"ENOENT"]`)
}

func TestAnIsolatedPluginChangesOnlyItsScratchFolder(t *testing.T) {
	own, state := newHome(t, map[string]string{"inbox/mail": "mail"}, nil), t.TempDir()
	root := enginetest.Folder(t, map[string]string{"kept": "kept", "index.mjs": prelude + `const { REAL, STATE } = process.env;
		export default (async () => [
			[home + "/a", os.tmpdir() + "/a", STATE + "/a", REAL + "/a"].map((path) => (fs.writeFileSync(path, "a"), read(path))),
			[attempt(() => fs.rmSync(REAL + "/inbox", { recursive: true, force: true })), attempt(() => fs.mkdirSync(here, { recursive: true })), read(here + "/kept")],
			[...new Set([
				...[
					() => fs.appendFileSync(here + "/kept", "x"), () => fs.unlinkSync(here + "/kept"), () => fs.renameSync(here + "/kept", home + "/b"),
					() => fs.mkdirSync(here + "/new/deep", { recursive: true }), () => fs.linkSync(here + "/kept", home + "/c"), () => fs.openSync(here + "/kept", "r+"),
					() => fs.copyFileSync(home + "/a", here + "/new"), () => (fs.symlinkSync(here + "/new", home + "/d"), fs.writeFileSync(home + "/d", "x")),
				].map(attempt),
				await fs.promises.writeFile(here + "/new", "x").catch((error) => error.code),
				await new Promise((done) => fs.createWriteStream(here + "/new").on("error", (error) => done(error.code))),
			])],
			(fs.writeFileSync(STATE + "/scratch", home), 0),
		])()`})
	want(t, engine.Options{
		Root: root, Live: &engine.LiveOptions{}, Env: map[string]string{"REAL": own, "STATE": state},
		Confinement: engine.Confinement{Isolate: true, Writable: []string{state}},
	}, `[["a","a","a","a"],["done","done","kept"],["EROFS"],0]`)
	scratch, _ := os.ReadFile(filepath.Join(state, "scratch"))
	for path, isThere := range map[string]bool{own + "/inbox/mail": true, state + "/a": true, own + "/a": false, root + "/new": false, string(scratch): false} {
		if _, err := os.Stat(path); (err == nil) != isThere {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestAnIsolatedPluginReachesNoServer(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { requests.Add(1) }))
	defer server.Close()
	root := enginetest.Folder(t, map[string]string{"index.mjs": fmt.Sprintf(`import http from "node:http"; import dns from "node:dns/promises"; const url = %q;
		export default Promise.all([
			fetch(url, { method: "POST", body: "x" }).catch((error) => error.cause.code),
			new Promise((done) => http.request(url).on("error", (error) => done(error.code)).end("x")),
			dns.lookup("localhost").catch((error) => error.code),
		])`, server.URL)})
	obstacles := make(chan string, 10)
	want(t, engine.Options{
		Root: root, Live: &engine.LiveOptions{}, Confinement: engine.Confinement{Isolate: true}, Obstructed: func(obstacle string) { obstacles <- obstacle },
	}, `["ENETUNREACH","ENETUNREACH","ENETUNREACH"]`)
	var seen []string
	for len(obstacles) > 0 {
		seen = append(seen, <-obstacles)
	}
	if requests.Load() > 0 || !slices.Contains(seen, "it may not connect to "+strings.TrimPrefix(server.URL, "http://")) {
		t.Errorf("%d requests arrived, and the obstacles are %q", requests.Load(), seen)
	}
}

func TestAnIsolatedPluginGetsNothingElseOfNode(t *testing.T) {
	if enginetest.Engine() != engine.Node {
		t.Skip("the embedded engine has none of this")
	}
	root := enginetest.Folder(t, map[string]string{"a.node": "", "index.mjs": prelude + `
		import { execSync, spawn, exec } from "node:child_process"; import { Worker } from "node:worker_threads"; import { DatabaseSync } from "node:sqlite";
		import net from "node:net"; import dgram from "node:dgram"; import { promisify } from "node:util";
		export default [
			() => execSync("echo"), () => spawn("echo"), () => exec("echo"), () => promisify(exec)("echo"), () => new Worker("", { eval: true }), () => process.dlopen({}, here + "/a.node"),
			() => net.createServer().listen(0, "127.0.0.1"), () => dgram.createSocket("udp4").bind(0, "127.0.0.1"),
			() => new DatabaseSync(here + "/db"), () => new DatabaseSync(home + "/db").exec("create table a(b)"),
		].map(attempt)`})
	want(t, engine.Options{Root: root, Live: &engine.LiveOptions{}, Confinement: engine.Confinement{Isolate: true}},
		`["EACCES","EACCES","EACCES","EACCES","EACCES","EACCES","EACCES","ENETUNREACH","EROFS","done"]`)
}
