package tarball

import (
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"openclaw/internal/lab/fuzztest"
)

var fuzzLimits = Limits{Entries: 8, FileBytes: 1000, AllBytes: 20000}

// extracted fails the test if anything but plain files within the limits is written, or anything outside the folder.
func extracted(t *testing.T, archive []byte) (map[string]string, error) {
	dir := t.TempDir()
	file, out := filepath.Join(dir, "a.tgz"), filepath.Join(dir, "out")
	if os.WriteFile(file, archive, 0o600) != nil || os.Mkdir(out, 0o700) != nil {
		t.Fatal("cannot set the folder up")
	}
	err := Extract(t.Context(), file, out, fuzzLimits, func(string) bool { return true })
	files := map[string]string{}
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, _ error) error {
		if name, _ := filepath.Rel(out, path); !entry.IsDir() && path != file {
			content, _ := os.ReadFile(path)
			if files[name] = string(content); !filepath.IsLocal(name) || !entry.Type().IsRegular() || int64(len(content)) > fuzzLimits.FileBytes {
				t.Errorf("wrote %q, with %d bytes", path, len(content))
			}
		}
		return nil
	})
	return files, err
}

func FuzzEntryNames(f *testing.F) {
	fuzztest.Seed(f, 1, "a/b.js", "../a", "a/../../b", "/a//b/.", `a\..\é`)
	f.Fuzz(func(t *testing.T, name string) {
		archive, err := Create(map[string]File{name: {Content: []byte("text")}})
		if err != nil {
			return
		}
		if files, err := extracted(t, archive); err == nil && name != "" && files[filepath.Clean(name)] != "text" {
			t.Errorf("no error, but the folder holds %q", files)
		}
	})
}

func FuzzStream(f *testing.F) {
	archive, _ := Create(map[string]File{"a/b.js": {Content: []byte("text")}, "é.js": {Executable: true}})
	unzipped, _ := gzip.NewReader(bytes.NewReader(archive))
	stream, _ := io.ReadAll(unzipped)
	fuzztest.Seed(f, 1, string(stream))
	f.Fuzz(func(t *testing.T, stream string) {
		var archive bytes.Buffer
		zipped, _ := gzip.NewWriterLevel(&archive, gzip.NoCompression)
		_, _ = io.WriteString(zipped, stream)
		_ = zipped.Close()
		if files, _ := extracted(t, archive.Bytes()); len(files) > fuzzLimits.Entries {
			t.Errorf("wrote %d files", len(files))
		}
	})
}
