package resolve

import (
	"os/exec"
	"path/filepath"
	"testing"

	"openclaw/internal/project/pluginpath"
)

func TestJunctionsAreLinks(t *testing.T) {
	const store = "node_modules/.pnpm/a@1/node_modules/"
	root := folderWith(t, map[string]string{store + "a/index.js": "", store + "b/index.js": ""})
	junction, target := filepath.Join(root, "node_modules", "a"), filepath.Join(root, store, "a")
	output, err := exec.CommandContext(t.Context(), "cmd", "/c", "mklink", "/J", junction, target).CombinedOutput()
	if !exists(junction) {
		t.Skipf("this system makes no junctions: %v %s", err, output)
	}
	resolver := New(func(string) {})
	file, err := resolver.Resolve("a", filepath.Join(root, "index.js"), Import)
	if file != filepath.Join(target, "index.js") {
		t.Fatalf("a gives %q, %v", file, err)
	}
	if _, err := resolver.Resolve("b", file, Import); err != nil {
		t.Errorf("a does not find the package beside it: %v", err)
	}
	if resolved := pluginpath.Real(filepath.Join(junction, "index.js")); resolved != file {
		t.Errorf("the real path is %s", resolved)
	}
}
