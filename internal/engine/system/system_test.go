package system_test

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/engine"
	"openclaw/internal/js/resolve"
	"openclaw/internal/lab/enginetest"
)

func TestMain(m *testing.M) {
	os.Exit(enginetest.Main(m))
}

func TestProbes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the probes hold Unix paths, modes and error numbers")
	}
	enginetest.Probes(t, "testdata/probes")
}

// run evaluates a module in a folder of its own.
func run(t *testing.T, source string) enginetest.Outcome {
	t.Helper()
	return enginetest.Run(t, engine.Options{Root: enginetest.Folder(t, map[string]string{"index.mjs": source})}, "index.mjs")
}

func wantValue(t *testing.T, got enginetest.Outcome, want string) {
	t.Helper()
	if got.Failure != nil {
		t.Fatal(got.Failure)
	}
	if got.Value.String() != want {
		t.Errorf("got %s, want %s", got.Value, want)
	}
}

func wantFailure(t *testing.T, got enginetest.Outcome, code, part string) {
	t.Helper()
	if got.Failure == nil || got.Failure.Code != code || !strings.Contains(got.Failure.Message, part) {
		t.Fatalf("got %v, want %s with %q", got.Failure, code, part)
	}
}

// wantWarning expects one warning, which points into the module.
func wantWarning(t *testing.T, got enginetest.Outcome, code, part string) {
	t.Helper()
	if len(got.Warnings) != 1 || got.Warnings[0].Code != code || !strings.Contains(got.Warnings[0].Message, part) || got.Warnings[0].Line == 0 {
		t.Fatalf("got %v, want one %s with %q and a position", got.Warnings, code, part)
	}
}

func TestEveryBuiltinCanBeImportedAndCopied(t *testing.T) {
	source := "export default 1;"
	for _, name := range resolve.Builtins() {
		source += `import("` + name + `").then((all) => ({ ...all, ...all.default }));`
	}
	got := run(t, source)
	wantValue(t, got, "1")
	if len(got.Warnings) > 0 {
		t.Error(got.Warnings)
	}
}

func TestWhatWeLackIsHarmlessUntilItIsUsed(t *testing.T) {
	const prelude = `
		import { Script } from "node:vm"; import v8 from "node:v8"; import tls from "node:tls"; import fs from "node:fs";
		import test from "node:test"; import { promisify } from "node:util";
		class Mine extends Script {}
		const { isBuildingSnapshot } = v8.startupSnapshot, roots = tls.rootCertificates, statfs = promisify(fs.statfs);
		const isStream = {} instanceof WritableStream;`
	if got := run(t, prelude+"export default isStream"); got.Failure != nil || got.Evidence.Grade != engine.Observed {
		t.Errorf("got %v, graded %s", got.Failure, got.Evidence.Grade)
	}
	for use, name := range map[string]string{
		"new Mine()":              "node:vm.Script",
		"isBuildingSnapshot()":    "node:v8.startupSnapshot.isBuildingSnapshot",
		"[...roots]":              "node:tls.rootCertificates",
		"statfs('.')":             "node:fs.statfs",
		"test()":                  "node:test",
		"new CompressionStream()": "CompressionStream",
		"new MessageChannel()":    "MessageChannel",
		"fs.readFileSync(0)":      "standard input",
	} {
		t.Run(use, func(t *testing.T) {
			got := run(t, prelude+"export default "+use)
			wantFailure(t, got, "unsupported-builtin", name)
			if !slices.Equal(got.Evidence.StandIns, []string{name}) {
				t.Errorf("the stand-ins are %v", got.Evidence.StandIns)
			}
		})
	}
}

func TestTheEnvironmentIsACopy(t *testing.T) {
	t.Setenv("OPENCLAW_PROBE", "real")
	wantValue(t, run(t, `const seen = process.env.OPENCLAW_PROBE; process.env.OPENCLAW_PROBE = "changed"; export default seen`), `"real"`)
	if value := os.Getenv("OPENCLAW_PROBE"); value != "real" {
		t.Errorf("the real variable became %q", value)
	}
}

func TestAllOutputGoesToTheConsole(t *testing.T) {
	got := run(t, `import fs from "node:fs";
		console.log("a"); console.error("b"); process.stdout.write("c"); process.stderr.write(Buffer.from("d")); fs.writeSync(1, "e");
		process.emitWarning("f", "Odd");`)
	if want := "a\nb\ncdeOdd: f\n"; got.Console != want {
		t.Errorf("got %q, want %q", got.Console, want)
	}
}

func TestExitIsRefusedAndCannotBeHidden(t *testing.T) {
	wantFailure(t, run(t, `process.exit(3)`), "process-exit", "process.exit(3)")
	wantWarning(t, run(t, `try { process.exit() } catch {}`), "process-exit", "process.exit()")
}

func TestTimersDoNotOutlastTheOperation(t *testing.T) {
	wantValue(t, run(t, `setInterval(() => { throw 1 }, 1); export default 2`), "2")
	wantFailure(t, run(t, `setInterval(() => {}, 1).unref(); export default new Promise(() => {})`), "never-settled", "")
}

func TestACallbackThatThrowsIsReported(t *testing.T) {
	wantFailure(t, run(t, `export default new Promise(() => setTimeout(() => { throw new Error("late") }))`), "plugin-threw", "late")
	wantWarning(t, run(t, `process.nextTick(() => { throw new Error("soon") })`), "uncaught-exception", "soon")
}

func TestACapturedStackGivesTheCallersLine(t *testing.T) {
	got := run(t, "function fail() { const e = new Error('x'); Error.captureStackTrace(e, fail); throw e }\nfail()")
	if got.Failure == nil || got.Failure.Line != 2 {
		t.Errorf("got %+v, want line 2", got.Failure)
	}
}

func TestTheDiskBehavesAsOnNode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the probes hold Unix paths, modes and error numbers")
	}
	live := &engine.LiveOptions{Report: func(problem *diag.Diagnostic) { t.Error(problem) }}
	enginetest.ProbesWith(t, "testdata/probes", engine.Options{Live: live, Env: map[string]string{"TMPDIR": t.TempDir()}}, "fs")
}
