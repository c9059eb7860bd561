//go:build parity

package parity

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"openclaw/internal/engine"
	"openclaw/internal/lab/enginetest"
)

// smallPlugin makes a plugin of an index.ts and any further files.
func smallPlugin(t *testing.T, entry string, others ...string) string {
	t.Helper()
	files := map[string]string{
		"package.json":         `{"name": "small", "version": "1.0.0", "type": "module", "openclaw": {"extensions": ["./index.ts"]}}`,
		"openclaw.plugin.json": `{"id": "small", "configSchema": {"type": "object"}}`,
		"index.ts":             entry,
	}
	for i := 0; i < len(others); i += 2 {
		files[others[i]] = others[i+1]
	}
	return enginetest.Folder(t, files)
}

func TestFaultsAreReportedAlikeOnBothEngines(t *testing.T) {
	// Each fault is on line 2.
	faults := []struct{ name, code, phase, source string }{
		{"throw", "plugin-threw", "register", "export default { register(): void {\nthrow new Error('no') } }"},
		{"exit", "process-exit", "load", "let a: number;\nprocess.exit(3)"},
		{"throw in a dependency", "plugin-threw", "load", "import { fail } from 'dep';\nfail()"},
		{"missing package", "missing-package", "load", "let a: number;\nimport 'absent'"},
		{"missing package of a dependency", "missing-package", "load", "let a: number;\nimport 'dep/needy.js'"},
		{"missing export in a dependency", "missing-export", "load", "let a: number;\nimport 'dep/mistaken.js'"},
		{"syntax of a dependency", "syntax-error", "load", "let a: number;\nimport 'dep/garbled.js'"},
		{"top-level await in a dependency", "top-level-await", "load", "let a: number;\nimport 'dep/waits.js'"},
		{"bad pattern", "syntax-error", "load", "let a: RegExp;\na = /(?<n>a)(?<n>b)/"},
		{"recursion", "stack-limit", "load", "function down(): number {\nreturn down() + 1 }\ndown()"},
		{"rejection", "unhandled-rejection", "", "export default { register(): void {\nPromise.reject(new Error('lost')) } }"},
		{"hang", "time-limit", "register", "export default { register(): void {\nwhile (true) {} } }"},
		{"heap", "memory-limit", "load", "const kept = [];\nfor (;;) kept.push(new Array(1e5).fill(1))"},
		{"buffers", "memory-limit", "load", "const kept = [];\nfor (;;) kept.push(new Uint8Array(1e7).fill(1))"},
	}
	for _, fault := range sample(faults, len(faults)) {
		t.Run(fault.name, func(t *testing.T) {
			root := smallPlugin(t, fault.source,
				"node_modules/dep/package.json", `{"type": "module"}`,
				"node_modules/dep/index.js", "export function fail() { throw new Error('no') }",
				"node_modules/dep/needy.js", "import 'absent'",
				"node_modules/dep/mistaken.js", "import { absent } from './index.js'; import './index.js'; absent()",
				"node_modules/dep/garbled.js", "export const = 1",
				"node_modules/dep/waits.js", "export const a = await 1")
			timeout := map[bool]string{true: "3s", false: "1m"}[fault.code == "time-limit"]
			for _, kind := range []engine.Kind{engine.Embedded, engine.Node} {
				got := decodeInto[modeReport](t, run(t, onEngine(kind, newHome(t), "plugins", "inspect", root, "--mode", "full", "--json", "--timeout", timeout)))
				if len(got.Diagnostics) == 0 {
					t.Fatalf("%s found nothing", kind)
				}
				if first := got.Diagnostics[0]; got.Plugin.FailurePhase != fault.phase || first.Code != fault.code || filepath.Base(first.File) != "index.ts" || first.Line != 2 {
					t.Errorf("%s gave %+v", kind, got)
				}
			}
		})
	}
}

func TestNodeAndOurLoaderShareModules(t *testing.T) {
	root := smallPlugin(t, `
		import { createRequire } from "node:module";
		import { entryOf, unused } from "dep";
		import { state } from "./state.js";
		process.stdout.write("printed " + (createRequire(import.meta.url)("./state.js").state === state) + "\n");
		export default entryOf("small");`,
		"state.js", "export const state = {}",
		"node_modules/dep/package.json", `{"type": "module"}`,
		"node_modules/dep/index.js", `import { definePluginEntry, normalizeAccountId } from "openclaw/plugin-sdk/core";
			export const entryOf = (id) => definePluginEntry({ id, register(api) { if (api.registrationMode === "full") normalizeAccountId("a") } });`)
	outcome := run(t, onEngine(engine.Node, newHome(t), "plugins", "inspect", root, "--mode", "all", "--json"))
	modes := decodeInto[struct{ Modes map[string]modeReport }](t, outcome).Modes
	if unused := modes["discovery"]; unused.Plugin.Status != "loaded" || unused.Evidence.Grade != engine.Observed {
		t.Errorf("a stand-in that a dependency only imports gave %+v", unused)
	}
	if used := strings.Join(modes["full"].Evidence.StandIns, " "); used != "openclaw/plugin-sdk/core#normalizeAccountId" {
		t.Errorf("the stand-ins are %q", used)
	}
	if strings.Count(outcome.Stderr, "printed true\n") != 6 {
		t.Errorf("stderr is\n%s", outcome.Stderr)
	}
}

func TestNodeBuildWaitsForRealWork(t *testing.T) {
	for source, want := range map[string]string{
		"export default () => new Promise(() => {})":                                         "nothing will settle",
		"export default () => import('waits').then(({ text }) => { throw new Error(text) })": "Error: read from disk",
		"process.kill(process.pid, 'SIGKILL')":                                               "Node ended while the plugin was running (signal: killed)",
	} {
		root := smallPlugin(t, source, "node_modules/waits/text", "read from disk", "node_modules/waits/package.json", `{"type": "module"}`,
			"node_modules/waits/index.js", `import { readFile } from "node:fs/promises"; export const text = await readFile(import.meta.dirname + "/text", "utf8")`)
		if outcome := run(t, onEngine(engine.Node, newHome(t), "plugins", "build", "--root", root)); outcome.ExitCode != 1 || !strings.Contains(outcome.Stderr, want) {
			t.Errorf("%s gave %+v", source, outcome)
		}
	}
}

func TestNodeLeavesNoProcessBehind(t *testing.T) {
	for _, ending := range []struct {
		name, last, timeout string
		signal              os.Signal
	}{
		{"finished", "export default { register() {} }", "1m", nil},
		{"time limit", "for (;;) {}", "5s", nil},
		{"interrupted", "for (;;) {}", "1m", os.Interrupt},
		{"killed", "for (;;) {}", "1m", os.Kill},
	} {
		t.Run(ending.name, func(t *testing.T) {
			t.Parallel()
			// Node and its child hold a named pipe open, which therefore ends when both have.
			root := smallPlugin(t, `import { spawn } from "node:child_process"; import { openSync, writeSync } from "node:fs";
				const pipe = openSync(__dirname + "/alive", "w");
				spawn(process.execPath, ["-e", "setTimeout(() => {}, 120000)"], { detached: true, stdio: ["ignore", pipe, "ignore"] });
				writeSync(pipe, "started\n");`+ending.last)
			path := filepath.Join(root, "alive")
			check(t, syscall.Mkfifo(path, 0o600))
			// Holding it for writing too keeps it from ending before Node has opened it.
			held, err := os.OpenFile(path, os.O_RDWR, 0)
			check(t, err)
			alive, err := os.Open(path)
			check(t, err)
			defer func() { _ = alive.Close() }()
			check(t, alive.SetReadDeadline(time.Now().Add(45*time.Second)))

			home := newHome(t)
			command := onEngine(engine.Node, home, "plugins", "inspect", root, "--mode", "full", "--timeout", ending.timeout)
			check(t, command.Start())
			_, err = bufio.NewReader(alive).ReadString('\n')
			check(t, err)
			check(t, held.Close())
			if ending.signal != nil {
				check(t, command.Process.Signal(ending.signal))
			}
			_ = command.Wait()
			if _, err := io.ReadAll(alive); err != nil {
				t.Errorf("a process is left: %v", err)
			}
			if left, _ := filepath.Glob(filepath.Join(string(home), "tmp", "*")); len(left) > 0 {
				t.Errorf("files are left: %v", left)
			}
		})
	}
}
