// Package tarball makes npm archives, and unpacks those that nobody has vouched for.
package tarball

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
)

// Limits bound an archive, counting also the entries that are not wanted.
type Limits struct {
	Entries             int
	FileBytes, AllBytes int64
}

// Extract writes the wanted regular files of a .tgz into dir, without the archive's top folder.
// Like npm, it leaves out links. An entry that names a place outside dir fails the whole archive.
func Extract(ctx context.Context, archive, dir string, limits Limits, wanted func(name string) bool) error {
	err := extract(ctx, archive, dir, limits, wanted)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	return diag.Errorf("archive-unreadable", "cannot unpack this archive: %s", err).At(diag.Position{File: archive})
}

func extract(ctx context.Context, archive, dir string, limits Limits, wanted func(string) bool) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return fmt.Errorf("it is not a .tgz file (%w)", err)
	}
	// The stream is bounded as well as the sum of the sizes: headers are no file, and a sparse file is no stream.
	stream := &io.LimitedReader{R: unzipped, N: limits.AllBytes}
	entries, total := tar.NewReader(stream), int64(0)
	for count := 0; ctx.Err() == nil; count++ {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			// The checksum comes last.
			if _, err = io.Copy(io.Discard, stream); stream.N > 0 {
				return err
			}
		}
		switch {
		case stream.N == 0 || err == nil && header.Size > limits.AllBytes-total:
			return fmt.Errorf("it unpacks to more than the limit of %d MiB", limits.AllBytes>>20)
		case err != nil:
			return err
		case count == limits.Entries:
			return fmt.Errorf("it has more than the limit of %d entries", limits.Entries)
		}
		total += header.Size
		_, name, _ := strings.Cut(strings.TrimPrefix(header.Name, "./"), "/")
		switch {
		case !filepath.IsLocal(header.Name) || name != "" && !filepath.IsLocal(name):
			return fmt.Errorf("the entry %q points outside the package", header.Name)
		case header.Typeflag != tar.TypeReg || name == "" || !wanted(name):
		case header.Size > limits.FileBytes:
			return fmt.Errorf("the entry %q is larger than the limit of %d MiB", header.Name, limits.FileBytes>>20)
		default:
			if err := write(root, name, entries); err != nil {
				return err
			}
		}
	}
	return nil
}

func write(root *os.Root, name string, content io.Reader) error {
	if err := root.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		return err
	}
	file, err := root.Create(name)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
