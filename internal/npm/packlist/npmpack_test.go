package packlist

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"openclaw/internal/lab/packcase"
)

func TestListsWhatNpmPacked(t *testing.T) {
	packcase.Each(t, "../../../testdata/npmpack", func(t *testing.T, c packcase.Case) {
		t.Helper()
		recorded, err := os.ReadFile(c.Recording)
		if err != nil {
			t.Fatal(err)
		}
		got, err := List(c.Root)
		if want := strings.Fields(string(recorded)); err != nil || !slices.Equal(got, want) {
			t.Errorf("got %v, %v\nwant %v", got, err, want)
		}
	})
}

func TestRefusesToGuessAtAnExtendedGlob(t *testing.T) {
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "package.json"), []byte(`{"files": ["dist/!(*.test).js"]}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := List(root); err == nil || !strings.Contains(err.Error(), "dist/!(*.test).js") {
		t.Errorf("the error is %v", err)
	}
}
