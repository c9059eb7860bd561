package watch

import (
	"os"
	"path/filepath"
	"testing"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestOnlyOtherPeoplesChangesToInputsCount(t *testing.T) {
	dir := t.TempDir()
	output := filepath.Join(dir, "manifest.json")
	inputs := &Inputs{seen: map[string]snapshot{}}
	inputs.Add(output)

	write(t, filepath.Join(dir, "unrelated"), "a")
	write(t, output, "ours")
	inputs.Wrote(output, []byte("ours"))
	if inputs.changed() {
		t.Error("our own output or an unrelated file counts as a change")
	}

	write(t, output, "an edit just after ours")
	inputs.Wrote(output, []byte("ours"))
	if !inputs.changed() {
		t.Error("an edit was taken for our own")
	}
}

func TestAListedFolderChangesWithItsNames(t *testing.T) {
	dir := t.TempDir()
	inputs := &Inputs{seen: map[string]snapshot{}}
	inputs.Add(dir)
	inputs.Add(filepath.Join(dir, "not", "yet", "here.ts"))
	if folders := inputs.folders(); len(folders) != 1 || !folders[dir] {
		t.Errorf("watching %v", folders)
	}
	if write(t, filepath.Join(dir, "new.sql"), ""); !inputs.changed() {
		t.Error("a new file in a listed folder was missed")
	}
}
