package scaffold

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
)

// survey refuses a folder that may not or cannot take the files, and marks those that it already has.
func survey(root string, files []File, force bool) error {
	entries, err := os.ReadDir(root)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return unusable(err)
	case len(entries) > 0 && !force:
		return diag.Errorf("folder-not-empty", "Refusing to overwrite existing path: %s", root).
			WithFix("The folder is not empty. Choose another with --directory, or replace files of the same names with --force.")
	}
	// A root refuses links that lead out of the folder, through which we would write over something else.
	folder, err := os.OpenRoot(root)
	if err != nil {
		return unusable(err)
	}
	defer func() { _ = folder.Close() }()
	for i, file := range files {
		info, err := folder.Stat(file.Path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
		case err != nil:
			return unusable(err)
		case !info.Mode().IsRegular():
			return unusable(&fs.PathError{Path: file.Path, Err: errors.New("it exists and is not a file")})
		default:
			files[i].Replaces = true
		}
	}
	return nil
}

// write replaces files last, since only what is new can be taken back.
func write(root string, files []File) (err error) {
	var made creations
	defer func() {
		if err != nil {
			made.undo()
		}
	}()
	var replacements []textfile.File
	for _, file := range files {
		path := filepath.Join(root, file.Path)
		if file.Replaces {
			replacements = append(replacements, textfile.File{Path: path, Content: []byte(file.Content)})
		} else if err := made.file(path, file.Content); err != nil {
			return unusable(err)
		}
	}
	return textfile.Replace(replacements...)
}

// creations are the paths that did not exist before, oldest first.
type creations []string

func (c *creations) file(path, content string) error {
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	// The host refuses a plugin that everyone may write to, whatever the umask allows.
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o664)
	if err != nil {
		return err
	}
	*c = append(*c, path)
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

func (c *creations) folder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return err
	}
	if err := c.folder(filepath.Dir(path)); err != nil {
		return err
	}
	if err := os.Mkdir(path, 0o775); err != nil {
		return err
	}
	*c = append(*c, path)
	return nil
}

func (c *creations) undo() {
	for _, path := range slices.Backward(*c) {
		_ = os.Remove(path)
	}
}

func unusable(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return diag.Errorf("folder-unusable", "cannot write %s: %s", failure.Path, failure.Err)
	}
	return err
}
