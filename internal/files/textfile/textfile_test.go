package textfile

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestDecodeDropsByteOrderMarks(t *testing.T) {
	for _, data := range []string{"é", "\xef\xbb\xbfé", "\xff\xfe\xe9\x00", "\xfe\xff\x00\xe9"} {
		if text, err := Decode([]byte(data)); err != nil || text != "é" {
			t.Errorf("Decode(%q) = %q, %v", data, text, err)
		}
	}
}

func TestReplaceKeepsModeAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs POSIX modes and links")
	}
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	must(t, os.WriteFile(target, []byte("old"), 0o600))
	must(t, os.Symlink(target, link))
	must(t, Replace(File{link, []byte("new")}))
	info, err := os.Stat(target)
	must(t, err)
	if text, _ := Read(target); text != "new" || info.Mode().Perm() != 0o600 {
		t.Errorf("the target holds %q with mode %v", text, info.Mode())
	}
}

func TestReplaceChangesNothingWhenOneFileCannotBeWritten(t *testing.T) {
	dir := t.TempDir()
	first, second := filepath.Join(dir, "first"), filepath.Join(dir, "absent", "second")
	must(t, os.WriteFile(first, []byte("old"), 0o600))
	err := Replace(File{first, []byte("new")}, File{second, []byte("new")})
	if err == nil || !strings.HasPrefix(err.Error(), "cannot write "+second+": ") {
		t.Errorf("error = %v", err)
	}
	entries, _ := os.ReadDir(dir)
	if text, _ := Read(first); text != "old" || len(entries) != 1 {
		t.Errorf("first holds %q, beside %v", text, entries)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestDecodeKeepsTextOfAnyLength(t *testing.T) {
	for _, count := range []int{0, 1, 2, 3, 127, 128, 129, 5000} {
		want := strings.Repeat("a", count)
		for _, data := range []string{want, "\ufeff" + want, "\xff\xfe" + strings.Repeat("a\x00", count)} {
			if text, err := Decode([]byte(data)); err != nil || text != want {
				t.Errorf("Decode(%.8q) of %d letters gives %d bytes, %v", data, count, len(text), err)
			}
		}
	}
}
