package registry

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/diag"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project/discover"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

// prelude comes before every inline plugin, on its first line.
const prelude = `const f = () => {}; const channel = (id) => ({id, meta: {label: id, selectionLabel: id, docsPath: "/d", blurb: ""}, ` +
	`capabilities: {chatTypes: ["direct"]}, config: {listAccountIds: f, resolveAccount: f}});`

// A fixture is the plugin p.
type fixture struct {
	// manifest is further members, as JSON5. register is the body of a function of api, unless files has an index.js.
	manifest, register string
	// files replace the default ones, and an empty text removes one.
	files map[string]string
	// config is the host's. With one, the plugin is found in the global root and not by its path.
	config  string
	bundled bool
}

func (x fixture) load(t *testing.T, modes ...Mode) (loaded []*Loaded) {
	t.Helper()
	own := map[string]string{
		"openclaw.plugin.json": `{id: "p", configSchema: {}, ` + x.manifest + `}`,
		"index.js":             "export default (api) => {\n" + x.register + "\n};",
	}
	maps.Copy(own, x.files)
	maps.DeleteFunc(own, func(_, text string) bool { return text == "" })
	files := map[string]string{".openclaw/openclaw.json": cmp.Or(x.config, "{}")}
	for name, text := range own {
		if filepath.Ext(name) != ".json" {
			text = prelude + text
		}
		files[".openclaw/extensions/p/"+name] = text
	}
	home := enginetest.Folder(t, files)
	snapshot, err := discover.FromPath(filepath.Join(home, ".openclaw/extensions/p"), discover.PathOptions{Getenv: inHome(home), Bundled: x.bundled})
	check(t, err)
	if x.config != "" {
		snapshot, err = discover.Load(inHome(home), discover.LoadOptions{})
		check(t, err)
		snapshot = snapshot.With("p", discover.Override{Bundled: x.bundled})
	}
	byMode, err := Load(t.Context(), snapshot, snapshot.Plugins(), modes, Options{GrantSlots: x.config == ""})
	check(t, err)
	for _, plugins := range byMode {
		loaded = append(loaded, plugins...)
	}
	return loaded
}

// loadRecordedHome loads some plugins of the home that the real OpenClaw's verdicts were recorded for.
func loadRecordedHome(t *testing.T, modes []Mode, ids ...string) [][]*Loaded {
	t.Helper()
	archive, err := txtar.ParseFile("../../../testdata/registry/home.txtar")
	check(t, err)
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	snapshot, err := discover.Load(inHome(enginetest.Folder(t, files)), discover.LoadOptions{})
	check(t, err)
	var plugins []*discover.Plugin
	for _, id := range ids {
		plugins = append(plugins, snapshot.Find(id))
	}
	loaded, err := Load(t.Context(), snapshot, plugins, modes, Options{})
	check(t, err)
	return loaded
}

func inHome(home string) func(string) string {
	return func(name string) string { return map[string]string{"HOME": home, "USERPROFILE": home}[name] }
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t *testing.T, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

// summary is what was accepted, and then the code of each diagnostic after an exclamation mark.
func summary(plugin *Loaded) string {
	var parts []string
	for _, r := range plugin.Registrations {
		parts = append(parts, strings.TrimSpace(r.Thing+" "+strings.Join(r.Names, ","))+when(r.Detail != "", " ("+r.Detail+")"))
	}
	for _, d := range plugin.Diagnostics {
		parts = append(parts, "!"+d.Code)
	}
	return strings.Join(parts, "; ")
}

func place(d *diag.Diagnostic) string {
	return fmt.Sprint(filepath.Base(d.File), ":", d.Line)
}

// cases map a behaviour to a plugin and its summary in full mode.
type cases map[string]struct {
	fixture
	want string
}

func (all cases) run(t *testing.T) {
	for name, c := range all {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			equal(t, "summary", summary(c.load(t, Full)[0]), c.want)
		})
	}
}
