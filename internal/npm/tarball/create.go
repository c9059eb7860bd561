package tarball

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"maps"
	"slices"
	"time"
)

// A File is one entry of an archive.
type File struct {
	Content    []byte
	Executable bool
}

// Create returns a .tgz with the files under package/. It records no time and no owner, so equal files give equal bytes.
func Create(files map[string]File) ([]byte, error) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	entries := tar.NewWriter(zipped)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file := files[name]
		header := &tar.Header{Name: "package/" + name, Mode: 0o644, Size: int64(len(file.Content)), ModTime: time.Unix(0, 0)}
		if file.Executable {
			header.Mode = 0o755
		}
		if err := entries.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := entries.Write(file.Content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(entries.Close(), zipped.Close())
	return archive.Bytes(), err
}
