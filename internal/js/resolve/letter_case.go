package resolve

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"openclaw/internal/diag"
)

// A search is one call of Resolve. Windows and macOS open a name in any letter case and Linux does not, so on every
// system a search finds only what Linux would.
type search struct {
	// from is the importer's folder. The import does not spell it, or the folders above it. Empty means no check.
	from string
	// missed are the paths at which nothing was found.
	missed []string
}

func (s *search) miss(path string) {
	if s.from != "" {
		s.missed = append(s.missed, path)
	}
}

// miscased reports whether a path that exists does so only because the disk ignores letter case.
func (r *Resolver) miscased(path string) bool {
	// Most disks on Linux fail this test, which spares listing their folders.
	return r.search.from != "" && exists(filepath.Join(filepath.Dir(path), strings.Map(otherCase, filepath.Base(path)))) && r.onDisk(path) != path
}

func otherCase(letter rune) rune {
	if unicode.IsUpper(letter) {
		return unicode.ToLower(letter)
	}
	return unicode.ToUpper(letter)
}

// onDisk returns a path in the letter case that the disk has, as far as it exists.
func (r *Resolver) onDisk(path string) string {
	parent, name := filepath.Dir(path), filepath.Base(path)
	if parent == path || holds(path, r.search.from) {
		return path
	}
	parent = r.onDisk(parent)
	names := r.namesIn(parent)
	if at := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); at >= 0 && !slices.Contains(names, name) {
		name = names[at]
	}
	return filepath.Join(parent, name)
}

// holds compares exactly, which filepath.Rel does not on Windows.
func holds(dir, path string) bool {
	return strings.HasPrefix(path+string(filepath.Separator), dir+string(filepath.Separator))
}

func (r *Resolver) namesIn(dir string) []string {
	names, known := r.listings[dir]
	if !known {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		r.listings[dir] = names
	}
	return names
}

// wrongCase explains a failed search that another letter case would have saved, or returns nil.
func (r *Resolver) wrongCase(specifier string) error {
	for _, path := range r.search.missed {
		if actual := r.onDisk(path); actual != path && exists(actual) && !isFolder(actual) {
			r.Observe(actual)
			if relative, err := filepath.Rel(r.search.from, actual); err == nil {
				actual = relative
			}
			return diag.Errorf("module-not-found", "Cannot find module '%s': the letter case on disk is %s", specifier, filepath.ToSlash(actual)).
				WithFix("Use the same case in the import. Windows and macOS ignore the difference, and Linux does not.")
		}
	}
	return nil
}
