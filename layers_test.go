package main

import (
	"os/exec"
	"path"
	"strings"
	"testing"
)

// layers go from the top down. A package may import those of later layers, and those listed under the same folder as itself.
var layers = [][]string{
	{"."},
	{"commands"},
	{"internal/dev", "internal/pack"},
	{"internal/validate", "internal/probe"},
	{"build", "surface", "scaffold", "internal/gateway", "internal/inspect", "internal/lab/bench", "internal/lab/parity"},
	{"internal/validate/rules", "internal/host"},
	{"internal/compat"},
	{"internal/project", "internal/declare", "internal/controlui"},
	{"internal/host/registry"},
	{"internal/release/generate", "internal/lab"},
	{"internal/sdk/uses"},
	{"internal/sdk/imports", "internal/sdk/exports"},
	{"internal/js/graph"},
	{"internal/project/discover", "internal/engine"},
	{"manifest", "internal/js/bundle", "internal/project/hostconfig"},
	// Everything else under internal is a leaf, and leaves may import each other.
	{"internal", "templates", "manifest/keys", "internal/project/pluginpath", "internal/host/hooks"},
}

// libraryHomes gives each library its one importer, which absorbs its quirks. Its test helpers count as part of it.
var libraryHomes = map[string]string{
	"github.com/spf13/cobra":            "commands",
	"github.com/evanw/esbuild":          "internal/js/bundle",
	"github.com/go-sourcemap/sourcemap": "internal/js/bundle",
	"github.com/tdewolff/parse":         "internal/js/scan",
	"modernc.org":                       "internal/engine/quickjs",
	"github.com/xeipuuv/gojsonschema":   "internal/schema",
	"github.com/dlclark/regexp2":        "internal/schema",
	"github.com/Masterminds/semver":     "internal/release/version",
	"charm.land":                        "internal/ui/tui",
	"github.com/charmbracelet":          "internal/ui/tui",
	"github.com/fsnotify/fsnotify":      "internal/files/watch",
	"github.com/agnivade/levenshtein":   "manifest/keys",
	"github.com/coder/websocket":        "internal/gateway",
	"github.com/nlnwa/whatwg-url":       "internal/weburl",
	"github.com/sashabaranov/go-openai": "internal/completions",
}

func within(path, dir string) bool {
	return path == dir || strings.HasPrefix(path, dir+"/")
}

// layerOf goes by the longest folder that a package lies in. All leaves count as one.
func layerOf(path string) (index int, root string) {
	index = -1
	for at, roots := range layers {
		for _, candidate := range roots {
			if within(path, candidate) && len(candidate) > len(root) {
				index, root = at, candidate
			}
		}
	}
	if index == len(layers)-1 {
		root = "leaf"
	}
	return index, root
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
				if within(imported, library) && importer != home && importer != "internal/lab/"+path.Base(home)+"test" {
					t.Errorf("%s imports %s, which belongs to %s", importer, imported, home)
				}
			}
		}
	}
}
