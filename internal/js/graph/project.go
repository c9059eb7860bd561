package graph

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
)

// A Project says how the imports in a folder resolve. The zero value is right for an installed package.
type Project struct {
	// Boundary is a folder outside which no module is found, or "".
	Boundary string
	// Absent stands, by package name, for the problem of each single name that cannot be followed into that package.
	Absent map[string]*diag.Diagnostic

	paths             *jsonedit.Value
	pathsDir, baseURL string
	workspaces        map[string]string
}

func (p *Project) holds(path string) bool {
	return p.Boundary == "" || path == p.Boundary || strings.HasPrefix(path, p.Boundary+string(filepath.Separator))
}

func (p *Project) pathsBase() string {
	return cmp.Or(p.baseURL, p.pathsDir)
}

// ReadProject reads the tsconfig.json and the workspaces of a source tree, which may have neither.
// With an error it returns what it could read.
func ReadProject(root string, packageJSON *jsonedit.Value) (Project, error) {
	p := Project{workspaces: map[string]string{}}
	patterns, err := pnpmPatterns(root)
	for _, pattern := range slices.Concat(patterns, packageJSON.Get("workspaces").Strings(), packageJSON.Get("workspaces", "packages").Strings()) {
		p.addWorkspaces(root, pattern)
	}
	if config := filepath.Join(root, "tsconfig.json"); isFile(config) {
		err = errors.Join(p.readConfig(config, nil), err)
	}
	return p, err
}

func (p *Project) readConfig(file string, extending []string) error {
	if slices.Contains(extending, file) {
		return diag.Errorf("project-unreadable", "this tsconfig extends itself").At(diag.Position{File: file})
	}
	document, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	if err != nil {
		return err
	}
	dir, extends := filepath.Dir(file), document.Root.Get("extends")
	for _, base := range append(extends.Strings(), extends.Text()) {
		if found := p.findConfig(dir, base); found != "" {
			err = errors.Join(err, p.readConfig(found, append(extending, file)))
		} else if resolve.IsPath(base) {
			// A shared config that is not installed is let pass: any alias that it holds is reported where it is used.
			err = diag.Errorf("project-unreadable", "cannot find %q, which this tsconfig extends", base).At(document.Position(extends))
		}
	}
	options := document.Root.Get("compilerOptions")
	if paths := options.Get("paths"); paths != nil {
		p.paths, p.pathsDir = paths, dir
	}
	if baseURL := options.Get("baseUrl"); baseURL.Kind() == jsonedit.String {
		p.baseURL = join(dir, baseURL.Text())
	}
	return err
}

func (p *Project) findConfig(dir, name string) string {
	var stems []string
	switch {
	case name == "":
	case resolve.IsPath(name):
		stems = append(stems, join(dir, name))
	default:
		for parent := range p.upwards(dir) {
			stems = append(stems, filepath.Join(parent, "node_modules", name))
		}
		if pkg, subpath := resolve.SplitSpecifier(name); p.workspaces[pkg] != "" {
			stems = append(stems, filepath.Join(p.workspaces[pkg], subpath))
		}
	}
	for _, stem := range stems {
		for _, file := range []string{stem, stem + ".json", filepath.Join(stem, "tsconfig.json")} {
			if isFile(file) {
				return file
			}
		}
	}
	return ""
}

// pnpmPatterns reads the list under `packages:`, in the block form or on one line.
func pnpmPatterns(root string) (patterns []string, err error) {
	text, err := textfile.Read(filepath.Join(root, "pnpm-workspace.yaml"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	inList := false
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "#")
		items, isItem := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if !isItem && items != "" {
			items, inList = strings.CutPrefix(line, "packages:")
		}
		for item := range strings.SplitSeq(items, ",") {
			if item = strings.Trim(item, " \t\r\n[]'\""); inList && item != "" {
				patterns = append(patterns, item)
			}
		}
	}
	return patterns, err
}

// addWorkspaces takes `**` to reach three folders down.
func (p *Project) addWorkspaces(root, pattern string) {
	if strings.Contains(pattern, "**") {
		for _, levels := range []string{"*", "*/*", "*/*/*"} {
			p.addWorkspaces(root, strings.Replace(pattern, "**", levels, 1))
		}
		return
	}
	files, _ := fs.Glob(os.DirFS(root), filepath.ToSlash(filepath.Join(pattern, "package.json")))
	for _, file := range files {
		if strings.Contains(file, "node_modules/") {
			continue
		}
		if document, err := jsonedit.ReadFile(filepath.Join(root, file), jsonedit.JSON); err == nil {
			p.workspaces[document.Root.Get("name").Text()] = filepath.Dir(document.File)
		}
	}
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
