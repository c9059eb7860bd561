package graph

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const uninstalled = `
-- pnpm-workspace.yaml --
packages:
  # Not installed.
  - "packages/**"
onlyBuiltDependencies:
  - other
-- packages/group/lib/package.json --
{"name": "@scope/lib", "main": "src/index.js"}
-- packages/group/lib/src/index.ts --
export const fromWorkspace = 1;
-- other/package.json --
{"name": "other"}
-- other/index.ts --
export const noWorkspace = 1;
-- tsconfig.json --
{"compilerOptions": {"baseUrl": "src"}}
-- src/base.ts --
export const fromBaseURL = 1;
-- node_modules/@types/scope__typed/index.d.ts --
export const fromTypes: 1;
-- src/entry.ts --
export * from "@scope/lib"; export * from "base"; export * from "@scope/typed"; export * from "other";
`

func TestResolution(t *testing.T) {
	root := realOrSame(t.TempDir())
	if err := txtar.Write(txtar.Parse([]byte(uninstalled)), root); err != nil {
		t.Fatal(err)
	}
	project, err := ReadProject(root, nil)
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		boundary, names string
		gaps            int
	}{{"", "fromBaseURL fromTypes fromWorkspace", 1}, {filepath.Join(root, "src"), "fromBaseURL", 3}} {
		project.Boundary = c.boundary
		listing := New(project).Names(filepath.Join(root, "src", "entry.ts"))
		var names []string
		for _, export := range listing.Exports {
			names = append(names, export.Name)
		}
		if got := strings.Join(names, " "); got != c.names || len(listing.Gaps) != c.gaps {
			t.Errorf("within %q: got %s with the gaps %v", c.boundary, got, listing.Gaps)
		}
	}
}
