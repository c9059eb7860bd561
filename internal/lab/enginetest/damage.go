package enginetest

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Damage spoils every file in a folder: by turns it flips a byte in the middle, and cuts the file short.
func Damage(t *testing.T, dir string) {
	t.Helper()
	count := 0
	err := filepath.WalkDir(dir, func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return err
		}
		content, err := os.ReadFile(file)
		if err != nil || len(content) == 0 {
			return err
		}
		if count++; count%2 == 0 {
			content = content[:len(content)/2]
		} else {
			content[len(content)/2] ^= 0xff
		}
		return os.WriteFile(file, content, 0o600)
	})
	if err != nil || count == 0 {
		t.Fatalf("damaged %d files: %v", count, err)
	}
}
