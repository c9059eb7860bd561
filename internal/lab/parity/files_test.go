//go:build parity

package parity

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const (
	manifestFile = "openclaw.plugin.json"
	packageFile  = "package.json"
	errorFile    = "error.txt"
)

// files holds the content of each file that exists, by name.
type files map[string]string

func readFiles(t *testing.T, dir string, names ...string) files {
	t.Helper()
	found := files{}
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		check(t, err)
		found[name] = string(content)
	}
	return found
}

// readMetadata reads the files that a build writes.
func readMetadata(t *testing.T, dir string) files {
	t.Helper()
	return readFiles(t, dir, manifestFile, packageFile)
}

func (f files) write(t *testing.T, dir string) {
	t.Helper()
	check(t, os.MkdirAll(dir, 0o755))
	for name, content := range f {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
	}
}

func compareFiles(t *testing.T, got, want files) {
	t.Helper()
	for name := range got {
		if _, wanted := want[name]; !wanted {
			t.Errorf("%s should not exist", name)
		}
	}
	for name, content := range want {
		if _, exists := got[name]; !exists {
			t.Errorf("%s is missing", name)
			continue
		}
		compareText(t, name, got[name], content)
	}
}

// compareText shows where two texts part.
func compareText(t *testing.T, what, got, want string) {
	t.Helper()
	if got == want {
		return
	}
	gotLines := append(slices.Collect(strings.Lines(got)), "")
	wantLines := append(slices.Collect(strings.Lines(want)), "")
	line := 0
	for gotLines[line] == wantLines[line] {
		line++
	}
	t.Errorf("%s differs from line %d:\n got %q\nwant %q", what, line+1, gotLines[line], wantLines[line])
}
