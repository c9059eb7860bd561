package build

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/manifest"
)

const (
	handWrittenPackage  = "{\n\t\"//\": \"one\",\n\t\"//\": \"two\",\n\t\"version\": \"1.0.0\", \"type\": \"module\",\n\t\"openclaw\": {\"extensions\": [\"./index.js\"]}\n}\n"
	handWrittenManifest = `{"id":"drop","name":"Drop","description":"d","version":"1.0.0","x-chat":12345678901234567890,` +
		`"configSchema":{"type":"object","properties":{"apiKey":{"type":"string"}}},"activation":{"onStartup":true,"onCommands":["x"]},"contracts":{"tools":["a"]}}`
)

func toolPlugin(tools, members string) string {
	return `import { defineToolPlugin } from "openclaw/plugin-sdk/tool-plugin";
		export default defineToolPlugin({ id: "drop", name: "Drop", description: "d", ` + members + `
			tools: (tool) => ` + tools + `.map((name) => tool({ name, execute() {} })) });`
}

func handWritten(t *testing.T) string {
	t.Helper()
	return enginetest.Folder(t, map[string]string{"package.json": handWrittenPackage, manifest.FileName: handWrittenManifest, "index.js": toolPlugin(`["a"]`, "")})
}

func wantRemoved(t *testing.T, options Options, want ...string) *Result {
	t.Helper()
	result, err := Run(t.Context(), options)
	must(t, err)
	if !slices.Equal(result.Manifest.Removed, want) {
		t.Errorf("removed %q, want %q", result.Manifest.Removed, want)
	}
	return result
}

func TestABuildListsWhatItRemovesAndKeepsOtherText(t *testing.T) {
	root := handWritten(t)
	before, err := os.Stat(filepath.Join(root, "package.json"))
	must(t, err)
	result := wantRemoved(t, Options{Options: project.Options{Root: root}}, "configSchema.properties.apiKey", "activation.onCommands")
	if text := read(root, manifest.FileName); !strings.Contains(text, `"x-chat":12345678901234567890,`) || strings.Contains(text, "apiKey") {
		t.Error(text)
	}
	after, err := os.Stat(filepath.Join(root, "package.json"))
	if must(t, err); !os.SameFile(before, after) || result.Package.Diff != "" || read(root, "package.json") != handWrittenPackage {
		t.Errorf("package.json was written:\n%s", read(root, "package.json"))
	}

	must(t, os.WriteFile(filepath.Join(root, "other.js"), []byte(toolPlugin(`["b"]`, "")), 0o600))
	wantRemoved(t, Options{Options: project.Options{Root: root, Entry: "other.js"}}, `contracts.tools["a"]`)
	if got, want := read(root, "package.json"), strings.Replace(handWrittenPackage, `.js"`, `.js", "./other.js"`, 1); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestBuildsOnSaveRemoveOnlyWhatTheCodeStoppedDefining(t *testing.T) {
	options := Options{Options: project.Options{Root: handWritten(t)}, History: &History{}}
	save := func(tools, members string) {
		must(t, os.WriteFile(filepath.Join(options.Root, "index.js"), []byte(toolPlugin(tools, members)), 0o600))
	}
	save(`["b", "c"]`, `configSchema: { type: "object", properties: { unit: { type: "string" } }, required: ["unit"] },`)
	if warnings := wantRemoved(t, options).Warnings; len(warnings) != 1 || warnings[0].Code != "only-in-manifest" {
		t.Errorf("got %v", warnings)
	}
	if result := wantRemoved(t, options); result.Manifest.Diff != "" {
		t.Errorf("a second build changes\n%s", result.Manifest.Diff)
	}
	save(`["b"]`, "")
	wantRemoved(t, options, "configSchema.properties.unit", "configSchema.required", `contracts.tools["c"]`)
	wantRemoved(t, Options{Options: project.Options{Root: options.Root}}, "configSchema.properties.apiKey", "activation.onCommands", `contracts.tools["a"]`)
}

func TestLeftoversOfAKilledBuildGo(t *testing.T) {
	root := handWritten(t)
	const ending = ".ABCDEFGHIJKLMNOPQRSTUVW234.tmp"
	stays := map[string]bool{".package.json" + ending: false, "." + manifest.FileName + ending: false, ".package.json.mine.tmp": true}
	for name := range stays {
		must(t, os.WriteFile(filepath.Join(root, name), []byte("{"), 0o600))
	}
	_, err := Run(t.Context(), Options{Options: project.Options{Root: root}})
	must(t, err)
	for name, want := range stays {
		if got := read(root, name) != ""; got != want {
			t.Errorf("%s exists: %v", name, got)
		}
	}
}
