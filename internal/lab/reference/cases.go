package reference

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// A Case is a plugin in testdata/build.
type Case struct {
	Name, Dir string
	// Args are further arguments for `plugins build`, from the file `args`, which has one a line.
	Args []string
	// WeAccept is why we build a plugin that the real CLI refuses, from the file `we-accept.txt`.
	WeAccept string
}

// Cases returns every case, by name.
func (l *Lab) Cases() ([]Case, error) {
	entries, err := os.ReadDir(l.casesDir())
	if err != nil {
		return nil, err
	}
	cases := make([]Case, len(entries))
	for i, entry := range entries {
		if cases[i], err = l.Case(entry.Name()); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// Case returns one case.
func (l *Lab) Case(name string) (Case, error) {
	dir := filepath.Join(l.casesDir(), name)
	_, dirErr := os.Stat(dir)
	args, argsErr := optionalLines(filepath.Join(dir, "args"))
	reason, reasonErr := optionalLines(filepath.Join(dir, "we-accept.txt"))
	return Case{Name: name, Dir: dir, Args: args, WeAccept: strings.Join(reason, " ")}, errors.Join(dirErr, argsErr, reasonErr)
}

func (l *Lab) casesDir() string { return filepath.Join(l.Repository, "testdata", "build") }

func optionalLines(path string) ([]string, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' || r == '\r' }), err
}

// A Setup says whether the openclaw package resolves from a plugin. Its text is for reports.
type Setup string

// The ways in which an author's folder is set up.
const (
	WithSDK    Setup = "with openclaw"
	WithoutSDK Setup = "without openclaw"
)

// Stage makes an unbuilt copy of a case, from which the packages of testdata resolve, and returns its folder.
func (l *Lab) Stage(c Case, setup Setup) (string, error) {
	parent, err := os.MkdirTemp(l.Scratch, "case-")
	if err != nil {
		return "", err
	}
	if err := l.linkPackages(filepath.Join(parent, "node_modules"), setup); err != nil {
		return "", err
	}
	root := filepath.Join(parent, c.Name)
	return root, c.Reset(root)
}

// Reset puts a staged copy back to the case's unbuilt files.
func (c Case) Reset(root string) error {
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	if err := os.CopyFS(root, os.DirFS(c.Dir)); err != nil {
		return err
	}
	return os.RemoveAll(filepath.Join(root, "expected"))
}

func (l *Lab) linkPackages(modules string, setup Setup) error {
	installed := filepath.Join(l.Repository, "testdata", "node_modules")
	entries, err := os.ReadDir(installed)
	if err != nil {
		return fmt.Errorf("the test plugins' packages are missing; `make test` installs them: %w", err)
	}
	if err := os.Mkdir(modules, 0o755); err != nil {
		return err
	}
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		if err := os.Symlink(filepath.Join(installed, entry.Name()), filepath.Join(modules, entry.Name())); err != nil {
			return err
		}
	}
	if setup == WithSDK {
		return os.Symlink(l.SDK(), filepath.Join(modules, "openclaw"))
	}
	return nil
}
