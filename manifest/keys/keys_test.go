package keys

import (
	"flag"
	"os"
	"strings"
	"testing"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/internal/schema"
)

var update = flag.Bool("update", false, "rewrite the schema in docs")

func TestTheSchemaInDocsIsCurrent(t *testing.T) {
	const file = "../../docs/openclaw.plugin.schema.json"
	want := jsonedit.Format(ManifestSchema())
	if *update {
		if err := os.WriteFile(file, want, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != string(want) {
		t.Errorf("%s is stale (%v): run `go test ./manifest/keys -update`", file, err)
	}
}

func TestTheSchemaHoldsManifestsToWhatTheHostReads(t *testing.T) {
	compiled, err := schema.Compile(ManifestSchema())
	if err != nil {
		t.Fatal(err)
	}
	for members, valid := range map[string]bool{
		`configSchema: {}, $schema: "./s.json", mine: 1, kind: ["memory"], commandAliases: ["a", {name: "b"}]`: true,
		`configSchema: {}, kind: "tool"`:                                true,
		`name: "no configSchema"`:                                       false,
		`configSchema: {}, activation: {onStartup: "true"}`:             false,
		`configSchema: {}, contracts: {tools: [{name: "a"}]}`:           false,
		`configSchema: {}, categories: ["toys"]`:                        false,
		`configSchema: {}, controlUi: {entry: "dist/ui/a.js", css: []}`: false,
	} {
		document, err := jsonedit.Parse("", `{id: "p", `+members+"}", jsonedit.JSON5)
		if err != nil {
			t.Fatal(err)
		}
		if problems := compiled.Validate(document.Root); (len(problems) == 0) != valid {
			t.Errorf("%s: %v", members, problems)
		}
	}
}

func TestNearestTakesSlipsAndNotOtherWords(t *testing.T) {
	for word, want := range map[string]string{
		"config_schema": "configSchema", "ConfigSchema": "configSchema", "confgSchma": "configSchema", "skill": "skills", "knid": "kind", "ID": "id",
		"main": "", "ui": "", "schema": "", "commands": "",
	} {
		if got := Nearest(word, []string{"$schema", "id", "name", "kind", "skills", "configSchema", "cliCommands"}); got != want {
			t.Errorf("%s is taken for %q, want %q", word, got, want)
		}
	}
}

func TestEveryKeyOfTheNewestReleaseHasAShape(t *testing.T) {
	for table, root := range map[release.Table]Shape{release.ManifestKeys: Manifest(), release.PackageKeys: Package().field("openclaw").shape} {
		for _, path := range release.Latest().Names(table) {
			top, below, nested := strings.Cut(path, ".")
			if found := root.field(top); found == nil || nested && found.shape.field(below) == nil {
				t.Errorf("%s of %s has no shape", path, table)
			}
		}
	}
}
