package commands

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func (l surfaceLab) compact(text string) string {
	var compact bytes.Buffer
	l.must(json.Compact(&compact, []byte(text)))
	return compact.String()
}

func (l surfaceLab) pack(dir, archive string) {
	l.must(os.CopyFS("staged/package", os.DirFS(dir)))
	var content bytes.Buffer
	zipped := gzip.NewWriter(&content)
	entries := tar.NewWriter(zipped)
	l.must(errors.Join(entries.AddFS(os.DirFS("staged")), entries.Close(), zipped.Close(), os.RemoveAll("staged")))
	l.write(archive, content.String())
}

func TestSurfaceOfPackage(t *testing.T) {
	lab := newSurfaceLab(t, "releases.txtar")
	stdout, _ := lab.run(0, "--root", "new", "--check", "--json")
	lab.contains(lab.compact(stdout),
		`{"name":"stays","typeOnly":false,"callable":true,"deprecated":true}`,
		`{"name":"host","visibility":"runtime-only","deprecated":false,"exports":[{"name":"moves","typeOnly":false,"callable":true,`)
	lab.pack("new", "new.tgz")
	packed, _ := lab.run(0, "--root", "new.tgz", "--check", "--json")
	lab.equal(packed, stdout)

	for code, failure := range map[string]string{
		"export const rescued = 1": "the types of core promise stays, which its JavaScript does not export (new.tgz/core.d.ts)",
		"exports.stays = 1":        "CommonJS file without running it (new.tgz/core.js)",
	} {
		lab.write("new/core.js", code)
		lab.pack("new", "new.tgz")
		_, stderr := lab.run(1, "--root", "new.tgz", "--check")
		lab.contains(stderr, failure)
	}
	lab.must(os.Remove("new/core.d.ts"))
	stdout, stderr := lab.run(1, "--root", "new", "--check")
	lab.contains(stdout+stderr, "1 entrypoint could not be read in full", "./core.d.ts, is not in the package", "only @deprecated tags are counted")
}

func TestSurfaceOfArchiveWithoutItsDependencies(t *testing.T) {
	lab := newSurfaceLab(t, "releases.txtar")
	lab.write("new/package.json", strings.Replace(lab.read("new/package.json"), "{", `{"dependencies": {"@a/b": "1"},`, 1))
	for _, c := range []struct {
		types, want string
		exit        int
	}{
		{`export { stays } from "@a/b"; export { rescued } from "@a/b/c"`, "the archive does not hold @a/b", 0},
		{`export { stays } from "undeclared"`, "cannot follow stays", 1},
		{`export * from "@a/b"`, "cannot follow the exports", 1},
	} {
		lab.write("new/core.d.ts", c.types)
		lab.pack("new", "new.tgz")
		if _, stderr := lab.run(c.exit, "--root", "new.tgz", "--check"); strings.Count(stderr, c.want) != 1 {
			t.Errorf("%q is not there once:\n%s", c.want, stderr)
		}
	}
}

func TestSurfaceDiff(t *testing.T) {
	lab := newSurfaceLab(t, "releases.txtar")
	stdout, _ := lab.run(0, "--root", "new", "--diff", "old", "--json")
	lab.equal(lab.compact(stdout), `{"removedSubpaths":["gone","index"],"addedSubpaths":["fresh"],"untypedSubpaths":["host"],`+
		`"removedExports":{"core":["moves","vanishes"]},"addedExports":{"core":["Shape","rescued"]},`+
		`"moved":{"core":{"moves":["fresh"]},"gone":{"rescued":["core","fresh"]},"index":{"rescued":["core","fresh"]}},`+
		`"removedRuntimeSubpaths":[],"removedRuntimeExports":{},"diagnostics":[]}`)
	stdout, stderr := lab.run(1, "--root", "new", "--diff", "old", "--check")
	lab.contains(stdout, "  gone: rescued -> core, fresh\n")
	lab.contains(stderr, "- the subpath gone was removed\n", "- core no longer exports moves, vanishes\n")
	lab.run(0, "--root", "new", "--diff", "new", "--check")
}

func TestSurfaceDiffForPlugin(t *testing.T) {
	lab := newSurfaceLab(t, "releases.txtar")
	lab.run(0, "--plugin", "plugin", "--root", "old", "--check")
	args := []string{"--plugin", "plugin", "--root", "new", "--diff", "old", "--check", "--json"}
	stdout, _ := lab.run(1, args...)
	lab.contains(lab.compact(stdout), `{"removedSubpaths":["gone"],"addedSubpaths":[],"untypedSubpaths":[],"removedExports":{"core":["moves"]},"addedExports":{},`,
		`"line":1,"column":10,"endLine":1,"endColumn":15,"fix":"Use moves."`, `"line":1,"column":17,"endLine":1,"endColumn":22,"fix":"Import moves from openclaw/plugin-sdk/fresh."`)

	lab.write("plugin/index.ts", `import { stays, neverThere } from "openclaw/plugin-sdk/core";`)
	lab.run(0, args...)
	lab.write("plugin/index.ts", `export * from "openclaw/plugin-sdk/core";`)
	_, stderr := lab.run(1, args...)
	lab.contains(stderr, "core no longer exports moves, vanishes")
}

func TestSurfaceFetchesWithNpm(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the fake npm is a shell script")
	}
	lab := newSurfaceLab(t, "releases.txtar")
	lab.pack("new", "new.tgz")
	here, err := os.Getwd()
	lab.must(err)
	lab.write("bin/npm", "#!/bin/sh\necho \"$@\" >\"$HERE/arguments\"\n[ \"$2\" = openclaw@2.0.0 ] || { echo no such version >&2; exit 1; }\n/bin/cp \"$HERE/new.tgz\" .\n")
	lab.must(errors.Join(os.Chmod("bin/npm", 0o755), os.Mkdir("scratch", 0o755)))
	t.Setenv("HERE", here)
	t.Setenv("TMPDIR", filepath.Join(here, "scratch"))
	t.Setenv("PATH", filepath.Join(here, "bin"))

	lab.run(0, "--root", "openclaw@2.0.0", "--diff", "new", "--check")
	lab.contains(lab.read("arguments"), "pack openclaw@2.0.0 --ignore-scripts")
	_, stderr := lab.run(1, "--root", "openclaw@9")
	lab.contains(stderr, "no such version")
	_, stderr = lab.run(1, "--root", "openclaw@file:new")
	lab.contains(stderr, "names no version or tag")
	t.Setenv("PATH", "")
	_, stderr = lab.run(1, "--root", "openclaw@2.0.0")
	lab.contains(stderr, "npm is not on the PATH")
	if left, _ := os.ReadDir("scratch"); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
