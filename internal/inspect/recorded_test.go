package inspect

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"openclaw/internal/host/registry"
	"openclaw/internal/jsonedit"
	"openclaw/internal/lab/enginetest"
	"openclaw/internal/project"
	"openclaw/internal/project/discover"
)

func TestMain(m *testing.M) { os.Exit(enginetest.Main(m)) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestRegistrationsAreJudgedAsTheRealOpenClawDid(t *testing.T) {
	archive, err := txtar.ParseFile("../../testdata/registry/home.txtar")
	check(t, err)
	recorded, err := jsonedit.ReadFile("../../testdata/registry/recorded.json", jsonedit.JSON)
	check(t, err)
	files := map[string]string{}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	home := enginetest.Folder(t, files)
	snapshot, err := discover.Load(func(name string) string { return map[string]string{"HOME": home, "USERPROFILE": home}[name] }, discover.LoadOptions{})
	check(t, err)
	reports, err := InModes(t.Context(), &project.Project{Snapshot: snapshot, Plugins: snapshot.Plugins()}, registry.ToolDiscovery)
	check(t, err)
	if len(reports) != recorded.Root.Len() {
		t.Errorf("%d plugins, want %d", len(reports), recorded.Root.Len())
	}
	for _, report := range slices.Concat(reports...) {
		t.Run(report.Loaded.ID, func(t *testing.T) {
			var lines []string
			for _, f := range report.Diagnostics {
				if !IsAdvice(f.Code, f.Severity) {
					lines = append(lines, strings.Replace(string(f.Severity), "warning", "warn", 1)+": "+strings.ReplaceAll(strings.ReplaceAll(f.Message, home, "~"), `\`, "/"))
				}
			}
			data, err := json.Marshal(report)
			check(t, err)
			ours := new(jsonedit.Value)
			check(t, ours.UnmarshalJSON(data))
			ours.Set("diagnostics", jsonedit.NewStrings(lines))
			want := recorded.Root.Get(report.Loaded.ID)
			if want.Len() == 0 {
				t.Fatal("nothing is recorded")
			}
			for field, value := range want.Members() {
				if got := ours.Get(strings.Split(field, ".")...); (got != nil || value.Kind() != jsonedit.Null) && (got == nil || got.String() != value.String()) {
					t.Errorf("%s is\n%v, want\n%v", field, got, value)
				}
			}
		})
	}
}
