package controlui

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/project/pluginpath"
)

// Stale is the host's message for a build that is not on disk.
const Stale = "Control UI build is missing or stale. Run openclaw plugins build."

// IsWritten reports whether the plugin's folder holds this build.
func (b *Build) IsWritten() bool {
	for _, file := range b.files {
		if current, err := os.ReadFile(filepath.Join(b.root, b.folder, file.Name)); err != nil || !bytes.Equal(current, file.Content) {
			return false
		}
	}
	return true
}

// Write adds the build's files. It replaces none, and keeps earlier builds, which a running gateway may be serving.
func (b *Build) Write() error {
	folder := filepath.Join(b.root, b.folder)
	if !pluginpath.Inside(b.root, folder) {
		return diag.Errorf("control-ui-failed", "%s leads outside the plugin's folder, where OpenClaw would not serve it", b.folder)
	}
	var missing []textfile.File
	for _, file := range b.files {
		path := filepath.Join(folder, file.Name)
		switch current, err := os.ReadFile(path); {
		case errors.Is(err, fs.ErrNotExist):
			missing = append(missing, textfile.File{Path: path, Content: file.Content})
		case err != nil:
			return err
		case !bytes.Equal(current, file.Content):
			return diag.Errorf("control-ui-modified", "An immutable Control UI build was modified. Remove that build and rebuild.").At(diag.Position{File: path})
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	err := textfile.Replace(missing...)
	// The gateway may run as another user, whatever the author's umask.
	err = errors.Join(err, os.Chmod(filepath.Dir(folder), 0o755), os.Chmod(folder, 0o755))
	for _, file := range missing {
		err = errors.Join(err, os.Chmod(file.Path, 0o644))
	}
	return err
}
