package textfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const maxAttempts = 16

// A File is the content that a path should have.
type File struct {
	Path    string
	Content []byte
}

// Replace gives each file its content by an atomic rename, keeping its mode. All of them are written
// out before the first is renamed, so a full disk changes none. A file that already has its content is left alone.
// Temporary files that a killed process left beside any of them are removed.
func Replace(files ...File) (err error) {
	for _, file := range files {
		removeLeftovers(followLink(file.Path))
	}
	// Another process that writes the same files may take our temporary ones for leftovers.
	for range maxAttempts {
		if err = replace(files); !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return err
}

func followLink(path string) string {
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		return linked
	}
	return path
}

func removeLeftovers(target string) {
	entries, _ := os.ReadDir(filepath.Dir(target))
	for _, entry := range entries {
		if rest, found := strings.CutPrefix(entry.Name(), "."+filepath.Base(target)+"."); found && isTemporaryEnding(rest) {
			_ = os.Remove(filepath.Join(filepath.Dir(target), entry.Name()))
		}
	}
}

// isTemporaryEnding recognises the output of rand.Text, followed by ".tmp".
func isTemporaryEnding(ending string) bool {
	return len(ending) >= 26+len(".tmp") && strings.TrimLeft(ending, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ".tmp"
}

func replace(files []File) error {
	type staged struct{ temporary, target string }
	var pending []staged
	defer func() {
		for _, s := range pending {
			_ = os.Remove(s.temporary)
		}
	}()
	for _, file := range files {
		if current, err := os.ReadFile(file.Path); err == nil && bytes.Equal(current, file.Content) {
			continue
		}
		target := followLink(file.Path)
		temporary := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+"."+rand.Text()+".tmp")
		pending = append(pending, staged{temporary, target})
		if err := stage(temporary, target, file.Content); err != nil {
			return writeError(file.Path, err)
		}
	}
	for len(pending) > 0 {
		if err := os.Rename(pending[0].temporary, pending[0].target); err != nil {
			return writeError(pending[0].target, err)
		}
		pending = pending[1:]
	}
	return nil
}

func stage(temporary, target string, content []byte) error {
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	var modeErr error
	if info, err := os.Stat(target); err == nil {
		modeErr = file.Chmod(info.Mode().Perm())
	}
	_, writeErr := file.Write(content)
	return errors.Join(modeErr, writeErr, file.Sync(), file.Close())
}

// writeError names the author's file and not our temporary one.
func writeError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
