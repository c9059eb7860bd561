// Package packlist lists the files that `npm pack` would put into a package's archive. It runs no script.
package packlist

import (
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/jsonedit"
)

// fixed has the last word in a package's root, whatever its author wrote.
const fixed = "!/package.json !/{readme,copying,license,licence}{,.*[^~$]} " +
	"/.git /node_modules .npmrc /package-lock.json /yarn.lock /pnpm-lock.yaml /bun.lockb"

var clutterPatterns = sync.OnceValue(func() (patterns []pattern) {
	for line := range strings.FieldsSeq(clutter) {
		patterns = append(patterns, parsePattern(line))
	}
	return patterns
})

// List returns the packed files of the package in root, sorted, as paths from root with forward slashes.
func List(root string) ([]string, error) {
	root, err := filepath.Abs(root)
	if err != nil {
		return nil, err
	}
	inherited, err := workspaceLines(root)
	if err != nil {
		return nil, err
	}
	l := lister{root: root, files: map[string]bool{}, seen: map[string]bool{}}
	if err := l.addPackage(root, true, inherited); err != nil {
		return nil, err
	}
	return slices.Sorted(maps.Keys(l.files)), nil
}

type lister struct {
	root        string
	files, seen map[string]bool
}

// addPackage adds a package and those that it bundles. One that came from a registry has been filtered before,
// so npm obeys the ignore files in a package's root only if it is a source folder.
func (l lister) addPackage(dir string, isSource bool, inherited []string) error {
	pkg, err := readPackage(dir)
	if err != nil {
		return err
	}
	top := &folder{dir: dir}
	var lines []string
	if isSource {
		top.patterns = slices.Clone(clutterPatterns())
	}
	if files := pkg.Get("files"); files.Kind() == jsonedit.Array {
		lines = top.filesLines(files.Strings())
	} else if isSource {
		if lines, err = ignoreLines(dir); err != nil {
			return err
		}
	}
	top.add(slices.Concat(inherited, lines, strings.Fields(fixed), entryLines(pkg))...)
	err = top.walk(func(file string) {
		relative, _ := filepath.Rel(l.root, file)
		l.files[filepath.ToSlash(relative)] = true
	})
	if err != nil {
		return err
	}
	return l.addBundled(dir, pkg)
}

func readPackage(dir string) (*jsonedit.Value, error) {
	document, err := jsonedit.ReadFile(filepath.Join(dir, "package.json"), jsonedit.JSON)
	if err != nil {
		return nil, err
	}
	return document.Root, nil
}

// filesLines turns "files" into ignore lines. An item that names one file beats every glob, and the first such item wins.
func (f *folder) filesLines(items []string) []string {
	globs, single := []string{"*"}, []string{}
	for _, item := range items {
		if strings.HasPrefix(item, "./") {
			item = item[1:]
		}
		if strings.HasSuffix(item, "/*") {
			item += "*"
		}
		switch info, err := os.Lstat(filepath.Join(f.dir, strings.TrimLeft(item, "!"))); {
		case err != nil:
			globs = append(globs, "!"+item)
		case info.IsDir():
			globs = append(globs, "!"+item, "!"+item+"/**")
		case info.Mode().IsRegular():
			single = slices.Insert(single, 0, "!"+item)
			f.listed = append(f.listed, strings.TrimPrefix(item, "/"))
		}
	}
	return append(globs, single...)
}

// entryLines keep the files that package.json points at. npm tidies the paths of commands only, so it misses a "main" of "./x.js".
func entryLines(pkg *jsonedit.Value) (lines []string) {
	files := []string{pkg.Get("browser").Text(), pkg.Get("main").Text()}
	commands := append(pkg.Get("bin").Strings(), pkg.Get("bin").Text())
	for _, command := range pkg.Get("bin").Members() {
		commands = append(commands, command.Text())
	}
	for _, command := range commands {
		files = append(files, path.Clean("/" + command)[1:])
	}
	for _, file := range files {
		if file != "" {
			lines = append(lines, "!/"+file)
		}
	}
	return lines
}
