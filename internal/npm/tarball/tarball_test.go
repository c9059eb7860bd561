package tarball

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func pack(t *testing.T, headers ...tar.Header) []byte {
	var content bytes.Buffer
	zipped := gzip.NewWriter(&content)
	entries := tar.NewWriter(zipped)
	for _, header := range headers {
		headerErr := entries.WriteHeader(&header)
		if _, err := entries.Write(make([]byte, header.Size)); err != nil || headerErr != nil {
			t.Fatal(headerErr, err)
		}
	}
	if err := errors.Join(entries.Close(), zipped.Close()); err != nil {
		t.Fatal(err)
	}
	return content.Bytes()
}

func TestExtract(t *testing.T) {
	file := func(name string, size int64) tar.Header { return tar.Header{Name: name, Size: size} }
	good := pack(t, file("package/a/b.js", 10), file("package/skipped.md", 2000))
	for name, c := range map[string]struct {
		archive        []byte
		written, cause string
	}{
		"good":        {good, "out/a/b.js", ""},
		"link":        {pack(t, tar.Header{Name: "package/a", Typeflag: tar.TypeSymlink, Linkname: ".."}, file("package/a/b.js", 1)), "out/a/b.js", ""},
		"parent":      {pack(t, file("package/../b.js", 1)), "", "outside the package"},
		"absolute":    {pack(t, file("/package/b.js", 1)), "", "outside the package"},
		"large file":  {pack(t, file("package/b.js", 1001)), "", "larger than the limit"},
		"large whole": {pack(t, file("package/a.md", 6000), file("package/b.md", 6000)), "", "unpacks to more than"},
		"many":        {pack(t, file("p/a", 0), file("p/b", 0), file("p/c", 0), file("p/d", 0)), "", "limit of 3 entries"},
		"cut short":   {good[:len(good)-4], "out/a/b.js", "unexpected EOF"},
		"no archive":  {[]byte("plain text, long enough"), "", "not a .tgz file"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			archive, out := filepath.Join(t.TempDir(), "a.tgz"), filepath.Join(dir, "out")
			if err := errors.Join(os.WriteFile(archive, c.archive, 0o644), os.Mkdir(out, 0o755)); err != nil {
				t.Fatal(err)
			}
			err := Extract(t.Context(), archive, out, Limits{Entries: 3, FileBytes: 1000, AllBytes: 10000}, func(name string) bool { return strings.HasSuffix(name, ".js") })
			if (err == nil) != (c.cause == "") || err != nil && !strings.Contains(err.Error(), c.cause) {
				t.Errorf("got %v, want %q", err, c.cause)
			}
			var written string
			_ = fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, _ error) error {
				if !entry.IsDir() {
					written += path
				}
				return nil
			})
			if written != c.written {
				t.Errorf("wrote %q, want %q", written, c.written)
			}
		})
	}
}
