// Package packcase lays out the packages of testdata/npmpack, for the tests that compare npmpack with npm.
package packcase

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// A Case is a package on disk, with what npm packed of it.
type Case struct {
	Name, Root string
	// Recording is the file that holds npm's list, a path a line.
	Recording string
}

// Each runs a test for every archive in dir. An archive's comment lists further empty files and, as "link->target",
// symbolic links. The package is the folder "pkg" if there is one, and else the top.
func Each(t *testing.T, dir string, test func(*testing.T, Case)) {
	t.Helper()
	archives, _ := filepath.Glob(filepath.Join(dir, "*.txtar"))
	if len(archives) == 0 {
		t.Fatalf("no cases in %s", dir)
	}
	for _, archive := range archives {
		stem := strings.TrimSuffix(archive, ".txtar")
		t.Run(filepath.Base(stem), func(t *testing.T) {
			c := Case{Name: filepath.Base(stem), Root: t.TempDir(), Recording: stem + ".packed"}
			if err := layOut(archive, c.Root); err != nil {
				t.Fatal(err)
			}
			if _, err := os.Stat(filepath.Join(c.Root, "pkg")); err == nil {
				c.Root = filepath.Join(c.Root, "pkg")
			}
			test(t, c)
		})
	}
}

func layOut(file, root string) error {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		return err
	}
	for name := range strings.FieldsSeq(string(archive.Comment)) {
		archive.Files = append(archive.Files, txtar.File{Name: name})
	}
	for _, file := range archive.Files {
		name, target, isLink := strings.Cut(file.Name, "->")
		name = filepath.Join(root, name)
		switch err = os.MkdirAll(filepath.Dir(name), 0o750); {
		case err != nil:
		case isLink:
			err = os.Symlink(target, name)
		default:
			err = os.WriteFile(name, file.Data, 0o600)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
