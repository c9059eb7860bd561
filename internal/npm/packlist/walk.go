package packlist

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/files/textfile"
)

// clutter is left out of every folder, unless a later line keeps it.
const clutter = ".npmignore .gitignore **/{.git,.svn,.hg,CVS}{,/**} /.lock-wscript /.wafpickle-* /build/config.gypi npm-debug.log " +
	"**/.npmrc .*.swp .DS_Store **/.DS_Store/** ._* **/._*/** *.orig /archived-packages/**"

// A folder is one level of the walk. The last of its patterns that matches decides.
type folder struct {
	dir      string
	parent   *folder
	patterns []pattern
	// named is set if the folder itself is kept, and not merely entered. Its own lines may then overrule those above.
	named bool
	// listed are the files that "files" names one by one, given from this folder.
	listed []string
}

func (f *folder) add(lines ...string) {
	for _, line := range lines {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			f.patterns = append(f.patterns, parsePattern(line))
		}
	}
}

// ignoreLines reads a folder's .npmignore, or else its .gitignore.
func ignoreLines(dir string) ([]string, error) {
	for _, name := range []string{".npmignore", ".gitignore"} {
		if text, err := textfile.Read(filepath.Join(dir, name)); !errors.Is(err, fs.ErrNotExist) {
			return strings.Split(text, "\n"), err
		}
	}
	return nil, nil
}

func (f *folder) keeps(name string, matches func(pattern, string) bool) bool {
	kept := f.parent == nil || f.parent.keeps(filepath.Base(f.dir)+"/"+name, matches)
	if !kept && !f.named {
		return false
	}
	for _, p := range f.patterns {
		if p.keeps != kept && matches(p, name) {
			kept = p.keeps
		}
	}
	return kept
}

// walk passes on each file that is kept. Symbolic links are never packed.
func (f *folder) walk(keep func(file string)) error {
	entries, err := os.ReadDir(f.dir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.Contains(name, "*"):
		case entry.Type().IsRegular() && f.keeps(name, pattern.matchesFile):
			keep(filepath.Join(f.dir, name))
		case entry.IsDir() && f.keeps(name, pattern.matchesFolder):
			child, err := f.enter(name)
			if err == nil {
				err = child.walk(keep)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (f *folder) enter(name string) (*folder, error) {
	child := &folder{dir: filepath.Join(f.dir, name), parent: f, named: f.keeps(name, pattern.matchesFile) || f.keeps(name+"/", pattern.matchesFile)}
	own, err := ignoreLines(child.dir)
	if err != nil {
		return nil, err
	}
	last := []string{"/.git"}
	for _, file := range f.listed {
		if path.Dir(file) == name {
			last = append(last, "!"+path.Base(file))
		}
	}
	child.patterns = slices.Clone(clutterPatterns())
	child.add(append(own, last...)...)
	return child, nil
}
