package scaffold

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestIDs(t *testing.T) {
	for id, reason := range map[string]string{
		"units": "", "my-plugin_2": "", "2fa": "", " padded ": "", strings.Repeat("a", 40): "",
		"": "required", "  ": "required", strings.Repeat("a", 41): "limit is 40", "node-mcp": "reserved",
		"Units": "a-z", "../up": "a-z", "@scope/name": "a-z", "a b": "a-z", "a--b": "a-z", "a-": "a-z", "größe": "a-z", "a\nb": "a-z",
	} {
		err := CheckID(id)
		if (err == nil) != (reason == "") || err != nil && !strings.Contains(err.Error(), reason) {
			t.Errorf("CheckID(%q) = %v, want %q", id, err, reason)
		}
	}
}

func rehearse(t *testing.T, options Options) map[string]string {
	t.Helper()
	options.Directory, options.DryRun = t.TempDir(), true
	result, err := Run(options)
	if err != nil {
		t.Fatal(err)
	}
	if written, _ := os.ReadDir(options.Directory); len(written) > 0 {
		t.Errorf("a dry run wrote %v", written)
	}
	files := map[string]string{}
	for _, file := range result.Files {
		files[file.Path] = file.Content
	}
	return files
}

func TestEveryTypeIsComplete(t *testing.T) {
	for _, kind := range Types() {
		files := rehearse(t, Options{ID: "sample", Type: kind.Name})
		for _, path := range []string{
			"openclaw.plugin.json", "package.json", "tsconfig.json", "README.md", ".gitignore", ".github/workflows/ci.yml", "src/index.ts", "test/plugin.test.ts",
		} {
			if files[path] == "" {
				t.Errorf("%s has no %s", kind.Name, path)
			}
		}
		for path, content := range files {
			for _, placeholder := range []string{"plugin-id", "plugin_id", "PLUGIN_ID", "Plugin Name", "HOST_RELEASE"} {
				if strings.Contains(content, placeholder) {
					t.Errorf("%s: %s still has %s", kind.Name, path, placeholder)
				}
			}
		}
	}
}

func TestNameStaysText(t *testing.T) {
	const name = "\"Q\" `t` ${x} <b>\n# 名前 */ \\ plugin-id"
	for _, kind := range Types() {
		files := rehearse(t, Options{ID: "sample", Type: kind.Name, Name: name})
		var manifest struct{ Name string }
		if err := json.Unmarshal([]byte(files["openclaw.plugin.json"]), &manifest); err != nil || manifest.Name != name {
			t.Errorf("%s: the manifest's name is %q (%v)", kind.Name, manifest.Name, err)
		}
		const heading = "# \"Q\" \\`t\\` \\${x} &lt;b\\> \\# 名前 \\*/ \\\\ plugin-id\n"
		if !strings.HasPrefix(files["README.md"], heading) {
			t.Errorf("%s: the README begins %.80q", kind.Name, files["README.md"])
		}
		for path, content := range files {
			if whole := `"` + inString(name) + `"`; path != "README.md" && strings.Count(content, "名前") != strings.Count(content, whole) {
				t.Errorf("%s: %s has the name outside a string of its own", kind.Name, path)
			}
		}
	}
}

func TestToolNamesBeginWithALetter(t *testing.T) {
	if manifest := rehearse(t, Options{ID: "2fa-codes"})["openclaw.plugin.json"]; !strings.Contains(manifest, `"plugin_2fa_codes_convert"`) {
		t.Error(manifest)
	}
}

func TestFailedWriteLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	err := write(filepath.Join(parent, "new", "plugin"), []File{{Path: "src/a"}, {Path: "src/a/b"}})
	if left, _ := os.ReadDir(parent); err == nil || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}

func TestOnlyAReleaseWritesADependencyOnTheToolkit(t *testing.T) {
	for _, kind := range Types() {
		for path, content := range rehearse(t, Options{ID: "sample", Type: kind.Name}) {
			if strings.Contains(content, "openclaw-toolkit") {
				t.Errorf("%s: %s names a package that may not exist", kind.Name, path)
			}
		}
		files := rehearse(t, Options{ID: "sample", Type: kind.Name, Toolkit: "1.2.3"})
		var pkg struct{ Scripts, DevDependencies map[string]string }
		if err := json.Unmarshal([]byte(files["package.json"]), &pkg); err != nil {
			t.Fatal(err)
		}
		if pkg.DevDependencies["openclaw-toolkit"] != "1.2.3" || pkg.Scripts["validate"] != "openclaw-toolkit plugins validate" ||
			strings.Contains(files["package.json"], "openclaw plugins") {
			t.Errorf("%s: package.json is %s", kind.Name, files["package.json"])
		}
		if !strings.Contains(files["openclaw.test.json"], `"message"`) || !strings.Contains(pkg.Scripts["test"], "openclaw-toolkit plugins test") {
			t.Errorf("%s: npm test runs no turn", kind.Name)
		}
		if workflow := files[".github/workflows/ci.yml"]; !strings.Contains(workflow, "npm run build\n      - run: npm run validate ") {
			t.Errorf("%s: the workflow is %s", kind.Name, workflow)
		}
	}
}
