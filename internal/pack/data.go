package pack

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/files/secretfile"
	"openclaw/internal/js/bundle"
	"openclaw/internal/npm/packlist"
	"openclaw/internal/project/pluginpath"
)

const (
	// byProducts are left by the compiler, and by earlier builds and packs. A package.json in dist could change how the bundle loads.
	byProducts = `\.([cm]?[jt]s\.map|tsbuildinfo|tgz)$|^[^/]*\.tar\.gz$|^dist/(package\.json$|control-ui/[0-9a-f]{64}/)`
	testCode   = `(^|/)(tests?|__tests__|__mocks__)/|\.(test|spec)\.\w+$`
	// dataURL captures a written-out path from the module itself.
	dataURL = `\bnew URL\(\s*` + quoted + `\s*,\s*import\.meta\.url\s*,?\s*\)`
)

// publishedFiles returns the plugin's own files that npm would pack, as paths from the root.
func (p *packer) publishedFiles() []string {
	names, err := packlist.List(p.Root)
	if err != nil {
		p.report(diag.Errorf("packing-not-checked", "cannot tell which data files npm would pack: %s", err).At(p.InPackage("files")).WithFix(wayOut))
	}
	byProduct := regexp.MustCompile(byProducts)
	return slices.DeleteFunc(names, func(name string) bool {
		return isInstalled(name) || byProduct.MatchString(name) || secretfile.IsExample(name)
	})
}

// addData copies each file that is not code to the same path in the archive, where api.resolvePath finds it.
func (p *packer) addData(published []string) {
	for _, name := range published {
		if !pluginpath.IsCode(name) {
			p.copy(filepath.Join(p.Root, name), everything, nil)
		}
	}
}

// addScripts copies the JavaScript that the plugin can only be using as data, such as a web page's: that in folders of
// which nothing is bundled.
func (p *packer) addScripts(published []string, inputs []bundle.Input) {
	bundledFolders := map[string]bool{filepath.Join(p.Root, "dist"): true}
	for _, input := range inputs {
		if pluginpath.IsCode(input.File) {
			bundledFolders[p.topFolder(input.File)] = true
		}
	}
	for _, entry := range p.Packaged("openclaw", "extensions").Strings() {
		bundledFolders[p.topFolder(pluginpath.Join(p.Root, entry))] = true
	}
	test := regexp.MustCompile(testCode)
	for _, name := range published {
		file := filepath.Join(p.Root, name)
		if slices.Contains([]string{".js", ".mjs", ".cjs"}, path.Ext(name)) && path.Dir(name) != "." && !bundledFolders[p.topFolder(file)] && !test.MatchString(name) {
			p.copy(file, everything, nil)
		}
	}
}

// repointDataURLs changes each `new URL("./x", import.meta.url)` that names packed data, so that it finds the data from dist.
func (p *packer) repointDataURLs(sources map[string]string) {
	reference := regexp.MustCompile(dataURL)
	for _, file := range p.Imports.Files {
		text := cmp.Or(sources[file.Path], file.Text)
		repointed := reference.ReplaceAllStringFunc(text, func(written string) string {
			relative := reference.FindStringSubmatch(written)[1]
			name := p.fromRoot(filepath.Join(filepath.Dir(file.Path), relative))
			if !p.isPackedData(name) || strings.ContainsAny(name, "%#?") {
				return written
			}
			if strings.HasSuffix(relative, "/") {
				name += "/"
			}
			return fmt.Sprintf("new URL(%q, %s)%s", "../"+name, bundle.OwnURL, strings.Repeat("\n", strings.Count(written, "\n")))
		})
		if repointed != text {
			sources[file.Path] = repointed
		}
	}
}

// isPackedData reports whether a path is that of a packed file that is not code, or of a folder that holds only such files.
func (p *packer) isPackedData(name string) bool {
	isWhole := true
	err := filepath.WalkDir(filepath.Join(p.Root, name), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		if _, isPacked := p.files[p.fromRoot(file)]; !isPacked || pluginpath.IsCode(file) {
			isWhole = false
			return fs.SkipAll
		}
		return nil
	})
	return err == nil && isWhole && filepath.IsLocal(name)
}

// lookedAt gathers the paths that the plugin's code reads while it is validated.
type lookedAt struct {
	mutex sync.Mutex
	paths []string
}

func (l *lookedAt) add(path string, _ bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.paths = append(l.paths, path)
}

// reportData warns of the plugin's own files that it has read, and that it will not find once it is installed.
func (p *packer) reportData(paths []string) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || !pluginpath.Inside(p.Root, path) {
			continue
		}
		name := p.fromRoot(path)
		if _, isPacked := p.files[name]; !isPacked && !isInstalled(name) {
			p.report(diag.Warningf("file-left-out", "%s is not packed, and the plugin reads it while it loads", name).
				At(diag.Position{File: path}).WithFix(`If it is meant to ship, list it under "files" in package.json and take it out of the ignore files.`))
		}
	}
}
