package resolve

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/project/pluginpath"
)

func folderWith(t *testing.T, files map[string]string) string {
	t.Helper()
	root := pluginpath.Real(t.TempDir())
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

func TestLetterCaseCountsOnEverySystem(t *testing.T) {
	root := folderWith(t, map[string]string{
		"src/lib/Helper.js": "", "src/lib/index.js": "", "src/Twin.ts": "", "src/both.js": "", "src/Both.ts": "",
		"package.json":                     `{"imports": {"#helper": "./src/lib/helper.js"}}`,
		"node_modules/mapped/package.json": `{"exports": "./main.js"}`, "node_modules/mapped/main.js": "",
		"node_modules/plain/package.json": `{}`, "node_modules/plain/index.js": "", "node_modules/plain/Deep.js": "",
	})
	resolver, importer := New(func(string) {}), filepath.Join(root, "src", "index.ts")
	for specifier, want := range map[string]string{
		"./lib/Helper.js": "src/lib/Helper.js", "../src/Twin.js": "src/Twin.ts", "./Both": "src/Both.ts", "./both": "src/both.js",
		"mapped": "node_modules/mapped/main.js", "plain/Deep.js": "node_modules/plain/Deep.js",
	} {
		if file, err := resolver.Resolve(specifier, importer, Import); err != nil || file != filepath.Join(root, want) {
			t.Errorf("%s gives %q, %v, want %s", specifier, file, err, want)
		}
	}
	for specifier, want := range map[string]string{
		"./Lib/Helper.js": "lib/Helper.js", "./lib/helper.js": "lib/Helper.js", "./lib/helper": "lib/Helper.js", "./LIB": "lib/index.js",
		"./twin.js": "Twin.ts", "../Src/Twin.ts": "Twin.ts", "#helper": "lib/Helper.js",
		"Mapped": "../node_modules/mapped/package.json", "Plain": "../node_modules/plain/package.json", "plain/deep.js": "../node_modules/plain/Deep.js",
		filepath.Join(root, "src", "twin.ts"): "Twin.ts",
	} {
		if file, err := resolver.Resolve(specifier, importer, Import); err == nil || !strings.HasSuffix(err.Error(), "the letter case on disk is "+want) {
			t.Errorf("%s gives %q, %v, want an error that names %s", specifier, file, err, want)
		}
	}
	if _, err := resolver.Resolve("./Lib/absent.js", importer, Import); err == nil || strings.Contains(err.Error(), "letter case") {
		t.Errorf("a file that is absent in any case gives %v", err)
	}
}
