package commands

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/lab/surfacetest"
)

// A surfaceLab is a working directory with the files of a fixture.
type surfaceLab struct {
	*testing.T
	data string
}

func newSurfaceLab(t *testing.T, fixture string) surfaceLab {
	data, err := filepath.Abs("../testdata/surface")
	lab := surfaceLab{t, data}
	lab.must(err)
	t.Chdir(t.TempDir())
	if fixture != "" {
		lab.must(txtar.Write(txtar.Parse([]byte(lab.read(filepath.Join(data, fixture)))), "."))
	}
	return lab
}

func (l surfaceLab) must(err error) {
	l.Helper()
	if err != nil {
		l.Fatal(err)
	}
}

func (l surfaceLab) read(file string) string {
	l.Helper()
	content, err := os.ReadFile(file)
	l.must(err)
	return string(content)
}

// write takes pairs of a file and its content.
func (l surfaceLab) write(pairs ...string) {
	l.Helper()
	for i := 0; i < len(pairs); i += 2 {
		l.must(os.MkdirAll(filepath.Dir(pairs[i]), 0o755))
		l.must(os.WriteFile(pairs[i], []byte(pairs[i+1]), 0o644))
	}
}

func (l surfaceLab) run(wantExit int, args ...string) (stdout, stderr string) {
	l.Helper()
	var out, messages bytes.Buffer
	if exit := Run(Options{Args: append([]string{"plugin-sdk:surface"}, args...), Stdout: &out, Stderr: &messages}); exit != wantExit {
		l.Fatalf("%v: exit code %d, want %d\n%s%s", args, exit, wantExit, &out, &messages)
	}
	return out.String(), messages.String()
}

func (l surfaceLab) contains(text string, parts ...string) {
	l.Helper()
	for _, part := range parts {
		if !strings.Contains(filepath.ToSlash(text), part) {
			l.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

func (l surfaceLab) equal(got, want string) {
	l.Helper()
	if got != want {
		l.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestSurfaceReport(t *testing.T) {
	lab := newSurfaceLab(t, "tree.txtar")
	stdout, stderr := lab.run(0, "--check")
	lab.equal(stdout+stderr, lab.read("report.golden"))

	lab.must(filepath.WalkDir(".", func(file string, entry os.DirEntry, err error) error {
		if !entry.IsDir() && filepath.Ext(file) != ".golden" {
			lab.write(file, "\ufeff"+strings.ReplaceAll(lab.read(file), "\n", "\r\n"))
		}
		return err
	}))
	stdout, stderr = lab.run(0, "--check")
	lab.equal(stdout+stderr, lab.read("report.golden"))

	lab.must(os.Remove("plugin-sdk-surface.json"))
	stdout, stderr = lab.run(0, "--check")
	lab.equal(stdout, lab.read("report.golden"))
	lab.contains(stderr, "to be test-only: testing")
}

func TestSurfaceAgreesWithTheChecker(t *testing.T) {
	lab := newSurfaceLab(t, "syntax.txtar")
	stdout, _ := lab.run(0, "--check", "--json")
	agreement, err := surfacetest.Compare([]byte(stdout), []byte(lab.read(filepath.Join(lab.data, "syntax.json"))))
	lab.must(err)
	if want := 19; agreement.Undecided != want {
		t.Errorf("%d exports are undecided, want %d", agreement.Undecided, want)
	}
}

func TestSurfaceCheckFailures(t *testing.T) {
	const lists, core = "scripts/lib/plugin-sdk-", "src/plugin-sdk/core.ts"
	const host = `"./plugin-sdk/host": {`
	for _, c := range []struct{ name, file, old, new, code, message string }{
		{"public entry not exported", "package.json", "./plugin-sdk/core", "./core", "exports-mismatch", "public entry point core is not exported"},
		{"public entry untyped", "package.json", `"types": "./dist/core.d.ts",`, "", "exports-mismatch", "core is exported without types (package.json:5:26)"},
		{"private entry typed", "package.json", host, host + `"types": "./a.d.ts",`, "exports-mismatch", "host is exported with types"},
		{"private entry not exported", "package.json", "./plugin-sdk/host", "./host", "exports-mismatch", "host is neither exported nor"},
		{"export of no entry", "package.json", host, `"./plugin-sdk/stray": "./a.js",` + host, "exports-mismatch", "stray is exported, but is not"},
		{"forbidden subpath", "package.json", host, `"./plugin-sdk/test-utils": "./a.js",` + host, "forbidden-subpath", "test-utils is exported"},
		{"test-only entry exported", "package.json", host, `"./plugin-sdk/testing": "./a.js",` + host, "test-only-exported", "testing is exported"},
		{"stale private name", lists + "private-local-only-subpaths.json", "[", `["stale",`, "list-unknown-entry", "private-local-only-subpaths.json:1:2"},
		{"stale deprecated name", lists + "deprecated-public-subpaths.json", "legacy", "stale", "list-unknown-entry", "stale is not an entry point"},
		{"stale barrel name", lists + "deprecated-barrel-subpaths.json", "legacy", "stale", "list-unknown-entry", "stale is not an entry point"},
		{"deprecated entry not public", lists + "deprecated-public-subpaths.json", "legacy", "host", "list-conflict", "but is private"},
		{"test-only entry public", "plugin-sdk-surface.json", "[", `["core",`, "list-conflict", "not in the private list"},
		{"duplicate", lists + "entrypoints.json", "[", `["core",`, "list-duplicate", "core is listed twice"},
		{"no source file", lists + "entrypoints.json", "[", `["absent",`, "entrypoint-file-missing", "src/plugin-sdk/absent.ts"},
		{"barrel with no re-export", "src/plugin-sdk/legacy.ts", "*", "{}", "barrel-without-reexport", "legacy re-exports nothing"},
		{"unresolved star", "src/plugin-sdk/legacy.ts", "send", "absent", "reexport-unresolved", "src/plugin-sdk/legacy.ts:1:8"},
		{"unresolved name", core, "send,", "absent,", "reexport-unresolved", `cannot follow absent: "../send.js" does not export it`},
		{"circular name", core, "../send.js", "./core.js", "reexport-unresolved", "lead in a circle"},
		{"open string", "src/send.ts", "= 1", `= "1`, "source-unreadable", "src/send.ts:3:22"},
		{"open brace", "src/send.ts", "{}", "{", "source-unreadable", "never closed"},
		{"malformed export", "src/send.ts", "export const", "export cosnt", "source-unreadable", "src/send.ts:3:1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			lab := newSurfaceLab(t, "tree.txtar")
			lab.write(c.file, strings.Replace(lab.read(c.file), c.old, c.new, 1))
			stdout, stderr := lab.run(1, "--check")
			lab.contains(stdout, "all SDK entrypoints:")
			lab.contains(stderr, "plugin SDK surface check failed:\n- ", c.message)
			_, stderr = lab.run(0)
			lab.contains(stderr, "["+c.code+"]")
		})
	}
}

func TestSurfaceFailuresComeInTheScriptsOrder(t *testing.T) {
	lab := newSurfaceLab(t, "tree.txtar")
	lab.write("src/plugin-sdk/legacy.ts", "export {}", "scripts/lib/plugin-sdk-deprecated-public-subpaths.json", `["stale"]`,
		"package.json", strings.Replace(lab.read("package.json"), `"exports": {`, `"exports": {"./plugin-sdk/test-utils": "./a.js",`, 1))
	_, stderr := lab.run(1, "--check", "--max-entrypoints", "1")
	if !regexp.MustCompile(`(?s)is exported, but.*entrypoints 2 > 1.*forbidden subpath.*stale is not.*re-exports nothing`).MatchString(stderr) {
		t.Errorf("out of order:\n%s", stderr)
	}
}

func TestSurfaceUnreadableLists(t *testing.T) {
	for _, name := range []string{"entrypoints", "private-local-only-subpaths", "deprecated-public-subpaths", "deprecated-barrel-subpaths"} {
		t.Run(name, func(t *testing.T) {
			lab := newSurfaceLab(t, "tree.txtar")
			file := "scripts/lib/plugin-sdk-" + name + ".json"
			for _, content := range []string{"", `["core"`, `{}`, `[1]`, `[""]`, `["../../outside"]`, "missing"} {
				if lab.write(file, content); content == "missing" {
					lab.must(os.Remove(file))
				}
				stdout, stderr := lab.run(1, "--json")
				if lab.contains(stdout, `"list-unreadable"`, filepath.Base(file)); !json.Valid([]byte(stdout)) {
					t.Errorf("with %q, stdout is not one JSON value", content)
				}
				lab.contains(stderr, file)
			}
		})
	}
}

func TestSurfaceBudgets(t *testing.T) {
	for _, c := range []struct{ flag, variable, key, enough, tooLittle, failure string }{
		{"entrypoints", "ENTRYPOINTS", "entrypoints", "2", "1", "public entrypoints 2 > 1"},
		{"exports", "EXPORTS", "exports", " 7 ", "6", "public exports 7 > 6"},
		{"function-exports", "FUNCTION_EXPORTS", "functionExports", "4", "2", "public callable exports 3 > 2"},
		{"deprecated-exports", "DEPRECATED_EXPORTS", "deprecatedExports", "4", "3", "public deprecated exports 4 > 3"},
		{"wildcard-reexports", "WILDCARD_REEXPORTS", "wildcardReexports", "1", "0", "public wildcard reexports 1 > 0"},
		{"deprecated-exports-by-entrypoint", "DEPRECATED_EXPORTS_BY_ENTRYPOINT", "deprecatedExportsByEntrypoint",
			`{"core": 1, "legacy": 3}`, `{"core": 0, "legacy": 3}`, "public deprecated exports in core 1 > 0"},
	} {
		t.Run(c.key, func(t *testing.T) {
			lab := newSurfaceLab(t, "tree.txtar")
			variable := "OPENCLAW_PLUGIN_SDK_MAX_PUBLIC_" + c.variable
			lab.write("plugin-sdk-surface.json", `{"testOnly": ["testing"], "budgets": {"`+c.key+`": `+c.tooLittle+`}}`)
			_, stderr := lab.run(1, "--check")
			lab.equal(stderr, "plugin SDK surface check failed:\n- "+c.failure+"\n")
			lab.run(0)
			t.Setenv(variable, c.enough)
			lab.run(0, "--check")
			lab.run(1, "--check", "--max-"+c.flag, c.tooLittle)
			for _, bad := range []string{"-1", "1.5", "1e3", "+1", "", " ", "9007199254740992", `{"core": -1}`, "[]"} {
				t.Setenv(variable, bad)
				_, stderr = lab.run(1)
				lab.contains(stderr, variable, "[budget-invalid]")
			}
		})
	}
	lab := newSurfaceLab(t, "tree.txtar")
	_, stderr := lab.run(0, "--check", "--max-function-exports", "3")
	lab.contains(stderr, "3 are callable and 1 undecided")
}

func TestSurfaceBadSettings(t *testing.T) {
	lab := newSurfaceLab(t, "tree.txtar")
	for content, cause := range map[string]string{
		`[]`: "must be an object", `{"budget": {}}`: `no setting named "budget"`, `{"budgets": {"export": 1}}`: `no budget named "export"`,
		`{"budgets": {"exports": "1"}}`: "non-negative integer", `{"testOnly": "a"}`: "expected an array", `{"baseline": 1}`: "path of a file", `{`: "malformed JSON",
	} {
		lab.write("plugin-sdk-surface.json", content)
		_, stderr := lab.run(1)
		lab.contains(stderr, cause, "plugin-sdk-surface.json:1:")
	}
}

func TestSurfaceBaseline(t *testing.T) {
	lab := newSurfaceLab(t, "tree.txtar")
	lab.write("plugin-sdk-surface.json", `{"baseline": "surface.txt"}`)
	_, stderr := lab.run(1, "--check")
	lab.contains(stderr, "the baseline is missing")
	lab.run(0, "--write-baseline", "surface.txt")
	recorded := lab.read("baseline.golden")
	lab.equal(lab.read("surface.txt"), recorded)
	lab.write("surface.txt", "\ufeff"+strings.ReplaceAll(recorded, "\n", " \r\n"))
	lab.run(0, "--check")
	lab.write("surface.txt", strings.ReplaceAll(recorded, "\n", "\r"))
	lab.run(0, "--check")

	lab.write("src/plugin-sdk/host.ts", "export type Host = 1; export const added = 1")
	_, stderr = lab.run(1, "--check")
	lab.contains(stderr, "  + host Host type\n  - host Host value\n  + host added value\n")

	lab.write("next.txt", strings.Replace(recorded, "format 1", "format 2", 1))
	_, stderr = lab.run(1, "--check", "--baseline", "next.txt")
	lab.contains(stderr, "has format 2")

	before := lab.read("package.json")
	lab.run(1, "--write-baseline", "package.json")
	lab.equal(lab.read("package.json"), before)

	lab.write("src/send.ts", "'")
	_, stderr = lab.run(1, "--write-baseline", "baseline.golden")
	lab.contains(stderr, "would be incomplete")
	if _, stderr = lab.run(1, "--check"); strings.Contains(stderr, "--write-baseline") {
		t.Errorf("an unreadable file is shown as drift:\n%s", stderr)
	}
	lab.equal(lab.read("baseline.golden"), recorded)
}
