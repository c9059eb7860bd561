package main

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers go from the top down. A package may import its own subpackages and those of later layers.
var layers = [][]string{
	{"."},
	{"commands"},
	{"internal/devloop", "internal/pack"},
	{"internal/validate"},
	{"build", "surface", "scaffold", "internal/devserver", "internal/probe", "internal/inspect", "internal/bench", "internal/parity"},
	{"internal/check", "internal/dispatch"},
	{"internal/derive", "internal/controlui"},
	{"internal/gateway"},
	{"internal/sdk/generate"},
	{"internal/sdkimports", "internal/sdkscan"},
	{"internal/modgraph"},
	{"internal/discover", "internal/engine", "internal/reference"},
	{"manifest", "internal/bundle"},
	// Everything else under internal is a leaf, and leaves may import each other.
	{"internal", "templates"},
}

// libraryHomes gives each library its one importer, which absorbs its quirks. Its test helpers count as part of it.
var libraryHomes = map[string]string{
	"github.com/spf13/cobra":            "commands",
	"github.com/evanw/esbuild":          "internal/bundle",
	"github.com/go-sourcemap/sourcemap": "internal/bundle",
	"github.com/tdewolff/parse":         "internal/jsscan",
	"modernc.org":                       "internal/engine/quickjs",
	"github.com/xeipuuv/gojsonschema":   "internal/schema",
	"github.com/dlclark/regexp2":        "internal/schema",
	"github.com/Masterminds/semver":     "internal/version",
	"charm.land":                        "internal/tui",
	"github.com/charmbracelet":          "internal/tui",
	"github.com/fsnotify/fsnotify":      "internal/watch",
	"github.com/agnivade/levenshtein":   "internal/keys",
	"github.com/coder/websocket":        "internal/devserver",
	"github.com/nlnwa/whatwg-url":       "internal/weburl",
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, dir+"/")
}

func layerOf(path string) (index int, root string) {
	for index, roots := range layers {
		if at := slices.IndexFunc(roots, func(root string) bool { return within(path, root) }); at >= 0 {
			return index, roots[at]
		}
	}
	return -1, ""
}

func TestImportsPointDown(t *testing.T) {
	listing, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		importer, isNested := strings.CutPrefix(paths[0], "openclaw/")
		if !isNested {
			importer = "."
		}
		layer, root := layerOf(importer)
		if layer < 0 {
			t.Errorf("%s is in no layer", importer)
		}
		for _, imported := range paths[1:] {
			if ours, isOurs := strings.CutPrefix(imported, "openclaw/"); isOurs {
				if otherLayer, otherRoot := layerOf(ours); otherLayer <= layer && otherRoot != root {
					t.Errorf("%s imports %s, which is not below it", importer, ours)
				}
			}
			for library, home := range libraryHomes {
				if within(imported, library) && importer != home && importer != home+"/"+path.Base(home)+"test" {
					t.Errorf("%s imports %s, which belongs to %s", importer, imported, home)
				}
			}
		}
	}
}
