//go:build parity

package parity

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// A sourceTree is an SDK checkout under construction.
type sourceTree struct {
	t       *testing.T
	root    string
	entries []string
}

// The tree holds the sources of three libraries, each file an entry point, and generated barrels above them.
func TestSurfaceOfLargeTree(t *testing.T) {
	tree := &sourceTree{t: t, root: t.TempDir()}
	tree.write("package.json", `{"name": "openclaw", "type": "module", "workspaces": ["packages/*"]}`)
	tree.write("tsconfig.json", `{"compilerOptions": {"paths": {"~rxjs/*": ["./vendor/rxjs/src/*"], "@generated/*": ["./src/generated/*.ts"]}}}`)
	tree.addWorkspace("effect")
	tree.addWorkspace("zod")
	tree.addLibrary("rxjs", "vendor/rxjs", "~rxjs/")
	tree.addBarrels(2000)
	inventory, err := json.Marshal(tree.entries)
	check(t, err)
	for name, list := range map[string]string{
		"entrypoints": string(inventory), "private-local-only-subpaths": string(inventory), "deprecated-public-subpaths": "[]", "deprecated-barrel-subpaths": "[]",
	} {
		tree.write("scripts/lib/plugin-sdk-"+name+".json", list)
	}
	listing := checkerListing(t, tree.root)
	auditAgrees(t, tree.root, listing, 95)

	t.Log("with nothing installed")
	check(t, os.RemoveAll(filepath.Join(tree.root, "node_modules", "@workspace")))
	auditAgrees(t, tree.root, listing, 95)
}

func (s *sourceTree) write(name, content string) {
	file := filepath.Join(s.root, name)
	check(s.t, os.MkdirAll(filepath.Dir(file), 0o755))
	check(s.t, os.WriteFile(file, []byte(content), 0o644))
}

func (s *sourceTree) addEntry(specifier string) {
	name := fmt.Sprintf("%d-%s", len(s.entries), filepath.Base(specifier))
	s.entries = append(s.entries, name)
	s.write("src/plugin-sdk/"+name+".ts", fmt.Sprintf("export * from %q;\n", specifier))
}

func (s *sourceTree) addWorkspace(name string) {
	s.addLibrary(name, "packages/"+name, "@workspace/"+name+"/")
	s.write("packages/"+name+"/package.json", `{"name": "@workspace/`+name+`", "type": "module", "exports": {"./*": "./src/*.ts"}}`)
	link := filepath.Join(s.root, "node_modules", "@workspace", name)
	check(s.t, os.MkdirAll(filepath.Dir(link), 0o755))
	check(s.t, os.Symlink(filepath.Join(s.root, "packages", name), link))
}

func (s *sourceTree) addLibrary(name, folder, prefix string) {
	sources := os.DirFS(filepath.Join(surfacePackage(s.t, name), "src"))
	check(s.t, os.CopyFS(filepath.Join(s.root, folder, "src"), sources))
	check(s.t, fs.WalkDir(sources, ".", func(path string, _ fs.DirEntry, err error) error {
		if module, ok := strings.CutSuffix(path, ".ts"); ok {
			s.addEntry(prefix + module)
		}
		return err
	}))
}

// addBarrels writes a binary tree of modules whose leaves lead back to their parents.
func (s *sourceTree) addBarrels(count int) {
	for i := 1; i <= count; i++ {
		source := fmt.Sprintf(`export function run%[1]d() {}
/** @deprecated */
export const limit%[1]d = %[1]d;
export { map as map%[1]d } from "~rxjs/index";
export { type Option as Option%[1]d, some as some%[1]d } from "@workspace/effect/Option";
`, i)
		if 2*i < count {
			source += fmt.Sprintf("export * from \"@generated/m%d\";\nexport * from \"./m%d.js\";\n", 2*i, 2*i+1)
		} else {
			source += fmt.Sprintf("export * from \"./m%d\";\n", i/2)
		}
		s.write(fmt.Sprintf("src/generated/m%d.ts", i), source)
	}
	for _, i := range []int{1, 5, 300, count} {
		s.addEntry(fmt.Sprintf("@generated/m%d", i))
	}
}
