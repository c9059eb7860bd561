package packlist

import (
	"os"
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
