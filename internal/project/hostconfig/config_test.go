package hostconfig

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// read reads the config from files given as name and content, the config's own content first.
func read(t *testing.T, config string, files ...string) (*jsonedit.Value, []*diag.Diagnostic, error) {
	t.Helper()
	dir := t.TempDir()
	files = append(files, "openclaw.json", config)
	for i := 0; i < len(files); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[i]), []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	getenv := func(name string) string { return map[string]string{"OPENCLAW_STATE_DIR": dir, "SET": "outer"}[name] }
	return Read(Locate(getenv), getenv)
}

func TestIncludesMergeAndVariablesAreFilledIn(t *testing.T) {
	config, warnings, err := read(t,
		"\ufeff{ // comment\r\n$include: ['a.json5', 'b.json5'], plugins: {allow: ['c']},\r\nenv: {vars: {OWN: 'own', DOT: 'lost'}},}",
		"a.json5", "{plugins: {allow: ['a'], enabled: false}}",
		"b.json5", "{plugins: {enabled: true},\nx: ['${SET}/${DOT}/${OWN}/$${SET}/${lower}', '${UNSET}']}",
		".env", "\ufeffDOT=dot\r\nSET=lost\r\n")
	if err != nil {
		t.Fatal(err)
	}
	const want = `{"plugins":{"allow":["a","c"],"enabled":true},"x":["outer/dot/own/${SET}/${lower}","${UNSET}"]}`
	if got := config.Set("env", nil).String(); got != want {
		t.Errorf("config is %s, want %s", got, want)
	}
	if len(warnings) != 1 || warnings[0].Message != "x.1 uses ${UNSET}, which has no value" || !strings.HasSuffix(warnings[0].Where(), "b.json5:2:46") {
		t.Errorf("warnings are %v", warnings)
	}
}

func TestABadConfigNamesFileAndKeyAndShowsNoLine(t *testing.T) {
	for config, want := range map[string][2]string{
		"{token: 'hunter2' x}":    {"malformed JSON", "openclaw.json:1:19"},
		"[]":                      {"must hold an object", "openclaw.json:1:1"},
		"{plugins: {allow: 'a'}}": {"plugins.allow must be of type array, not string", "openclaw.json:1:19"},
		"{plugins: {entries: {a: {enable: true}}}}":          {"plugins.entries.a.enable is not a key", "openclaw.json:1:34"},
		"{plugins: {entries: {a: {hooks: {timeoutMs: 0}}}}}": {"plugins.entries.a.hooks.timeoutMs must be a whole number", "openclaw.json:1:45"},
		"{plugins: {$include: 'typed.json5'}}":               {"plugins.deny.0 must be of type string", "typed.json5:1:9"},
		"{$include: 'loop.json5'}":                           {"forms a cycle", "loop.json5:1:12"},
		"{$include: 'absent.json5'}":                         {"cannot read", "openclaw.json:1:12"},
		"{$include: '../a.json5'}":                           {"leaves the config's folder", "openclaw.json:1:12"},
		"{$include: 7}":                                      {"must be a path", "openclaw.json:1:12"},
	} {
		_, _, err := read(t, config, "typed.json5", "{deny: [1]}", "loop.json5", "{$include: 'openclaw.json'}")
		if err == nil {
			t.Fatalf("%s was accepted", config)
		}
		if d := diag.From(err, ""); !strings.Contains(d.Message, want[0]) || !strings.HasSuffix(d.Where(), want[1]) || d.LineText != "" {
			t.Errorf("%s gives %v with line %q, want %q", config, d, d.LineText, want)
		}
	}
}

func TestLocations(t *testing.T) {
	home := t.TempDir()
	for variable, want := range map[string]string{
		"":                       ".openclaw/openclaw.json .openclaw .openclaw/workspace",
		"OPENCLAW_HOME":          "x/y/.openclaw/openclaw.json x/y/.openclaw x/y/.openclaw/workspace",
		"OPENCLAW_STATE_DIR":     "x/y/openclaw.json x/y x/y/workspace",
		"OPENCLAW_CONFIG_PATH":   "x/y x .openclaw/workspace",
		"OPENCLAW_WORKSPACE_DIR": ".openclaw/openclaw.json .openclaw x/y",
	} {
		l := Locate(func(name string) string { return map[string]string{"HOME": home, variable: "~/x/y"}[name] })
		if got := filepath.ToSlash(strings.ReplaceAll(l.File+" "+l.Installs+" "+l.Workspace, home+string(filepath.Separator), "")); got != want {
			t.Errorf("with %s the locations are %s, want %s", variable, got, want)
		}
	}
}

func TestTheWorkspaceIsTheLeadingAgents(t *testing.T) {
	home := t.TempDir()
	l := Locate(func(name string) string { return map[string]string{"HOME": home}[name] })
	for agents, want := range map[string]string{
		"{}":                             "/.openclaw/workspace",
		"{defaults: {workspace: '~/w'}}": "/w",
		"{list: [{id: 'a'}, {id: 'b', default: true, workspace: '~/b'}]}":    "/b",
		"{entries: {a: {}, b: {}}, defaults: {systemAgent: {agentId: 'B'}}}": "/.openclaw/workspace-b",
		"{ownership: 'explicit', entries: {a: {}, b: {}}}":                   "",
	} {
		config, _, err := read(t, "{agents: "+agents+"}")
		if err != nil {
			t.Fatal(err)
		}
		if got := filepath.ToSlash(strings.TrimPrefix(l.WorkspaceFor(config), home)); got != want {
			t.Errorf("%s gives %q, want %q", agents, got, want)
		}
	}
}

func TestIncludesThatMultiplyEndAtALimit(t *testing.T) {
	including := func(file string, times int) string {
		return "{$include: [" + strings.Repeat("'"+file+"',", times) + "]}"
	}
	files := []string{"9.json", "{}", "large.json", "{}" + strings.Repeat(" ", 8<<20)}
	for level := range 9 {
		files = append(files, fmt.Sprint(level, ".json"), including(fmt.Sprint(level+1, ".json"), 8))
	}
	for config, want := range map[string]string{
		including("0.json", 1):     "limit of 1000 included files",
		including("large.json", 9): "limit of 64 MiB",
		including("9.json", 1000):  "<nil>",
	} {
		if _, _, err := read(t, config, files...); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
