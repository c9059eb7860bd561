package release

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func named(t *testing.T, version string) Release {
	r, ok := Named(version)
	if !ok {
		t.Fatalf("no release %s", version)
	}
	return r
}

// The recording was taken from the installed release, and not by the generator.
func TestTablesAreThoseRecorded(t *testing.T) {
	recording, err := os.ReadFile("testdata/2026.9.6.txt")
	if err != nil {
		t.Fatal(err)
	}
	r := named(t, "2026.9.6")
	for line := range strings.Lines(string(recording)) {
		words := strings.Fields(line)
		got := r.Names(Table(words[0]))
		switch words[0] {
		case "methods":
			got = r.Methods()
		case "runtime":
			got = slices.DeleteFunc(r.Names(Functions), func(path string) bool { return !strings.HasPrefix(path, "runtime.") })
		}
		if !slices.Equal(got, words[1:]) {
			t.Errorf("%s are %v, want %v", words[0], got, words[1:])
		}
	}
}

func TestNamed(t *testing.T) {
	for version, want := range map[string]string{
		"2026.7.1": "2026.7.1", "2026.7.1-2": "2026.7.1-2", "2026.7.20": "2026.7.1-2", "2026.9.6-beta.1": "2026.9.6",
		"2099.1.1": Latest().Version(), "2026.3.13": "", "latest": "", "2026.7": "", "": "",
	} {
		r, ok := Named(version)
		if ok != (want != "") || ok && (r.Known().Version() != want || r.Version() != version) {
			t.Errorf("%q gives %s with the data of %s (%t), want %q", version, r, r.Known(), ok, want)
		}
	}
}

func TestHistoryIsNotALine(t *testing.T) {
	for version, want := range map[string]string{"2026.4.29": "", "2026.7.1": "runtime.channel.turn", "2026.9.6": ""} {
		if got := named(t, version).MissingMember("runtime.channel.turn.run.call"); got != want {
			t.Errorf("%s lacks %q, want %q", version, got, want)
		}
	}
}

func TestEveryRemovedNameHasASuccessor(t *testing.T) {
	for _, table := range []Table{Functions, Hooks, ManifestKeys, PackageKeys} {
		for _, name := range table.Ever() {
			if Latest().Has(table, name) {
				continue
			}
			successor, found := table.Successor(name)
			if !found {
				t.Errorf("successors.txt lacks %s %s, of %s", table, name, Describe(table.With(name)))
			} else if top, _, _ := strings.Cut(successor.Name, "."); top != "" && !Latest().Has(table, top) && !Latest().HasMember(successor.Name) {
				t.Errorf("%s gives way to %s, which does not exist", name, successor.Name)
			}
		}
	}
}

func TestEveryRowIsFound(t *testing.T) {
	found := 0
	for _, table := range Tables() {
		found += len(table.rows())
	}
	if want := strings.Count(strings.TrimSpace(tablesFile), "\n"); found != want || Table("absent").rows() != nil {
		t.Errorf("%d rows were found, want %d: are the lines sorted?", found, want)
	}
}

func TestEveryReleaseHasItsOwnCommands(t *testing.T) {
	for _, r := range All() {
		if !r.Has(CLICommands, "doctor") || !r.Has(CLICommands, "gateway") || !r.Has(ChatCommands, "help") {
			t.Errorf("%s has the CLI commands %v and the chat commands %v", r, r.Names(CLICommands), r.Names(ChatCommands))
		}
	}
}
