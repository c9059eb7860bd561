// Package needs finds what a plugin's code and its dependencies take from Node that the embedded engine lacks.
// It follows imports, and runs no code.
package needs

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/files/textfile"
	"openclaw/internal/js/bundle/cache"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
	"openclaw/internal/project/pluginpath"
)

// A Need is one thing that only Node has.
type Need struct {
	// What is as in "node:child_process" or "node:http.createServer".
	What string
	// By is the package that the author imports, or else the author's own file.
	By string
}

// unread are the SDK, whose needs are its own, and packages that the embedded engine is known to run or replaces.
var unread = []string{"openclaw", "@openclaw/plugin-sdk", "zod", "typebox", "@sinclair/typebox", "undici"}

// Find returns each need of the code that the entries lead to, the author's own first. It passes over a file that
// cannot be read, which loading reports.
func Find(root string, entries []string, cacheDir string) []Need {
	own := newWalk(func(string) {})
	own.root = root
	own.follow(entries...)
	stored := cache.Open(cacheDir)
	defer stored.Close()
	for _, dependency := range own.dependencies {
		for _, need := range ofDependency(dependency.file, stored) {
			own.add(need.What, dependency.name)
		}
	}
	return own.needs
}

type dependency struct{ name, file string }

type walk struct {
	// root is set for the author's code. That walk lists the dependencies, and does not enter them.
	root         string
	scanner      scan.Scanner
	resolver     *resolve.Resolver
	seen         map[string]bool
	needs        []Need
	dependencies []dependency
}

func newWalk(observe func(path string)) *walk {
	return &walk{resolver: resolve.New(observe), seen: map[string]bool{}}
}

func (w *walk) add(what, by string) {
	if what != "" && !slices.ContainsFunc(w.needs, func(known Need) bool { return known.What == what }) {
		w.needs = append(w.needs, Need{what, by})
	}
}

func (w *walk) follow(files ...string) {
	for ; len(files) > 0; files = files[1:] {
		if file := files[0]; file != "" && !w.seen[file] {
			w.seen[file] = true
			files = append(files, w.read(file)...)
		}
	}
}

// read notes the needs of a file, and returns the files that it leads to.
func (w *walk) read(file string) (next []string) {
	w.resolver.Observe(file)
	by := file
	if relative, err := filepath.Rel(w.root, file); err == nil {
		by = filepath.ToSlash(relative)
	}
	if filepath.Ext(file) == ".node" {
		w.add(nativeAddon, by)
	}
	if !scan.IsSource(file) {
		return nil
	}
	text, _ := textfile.Read(file)
	imports, _ := w.scanner.Imports(file, text)
	for _, imported := range imports {
		if imported.Computed || isErased(imported) {
			continue
		}
		target := w.target(imported, file)
		switch name, _ := resolve.SplitSpecifier(imported.Specifier); {
		case target == "undici" || strings.HasPrefix(target, "node:"):
			if lackingNames[target] != "" {
				imported = defaultMembers(imported, text)
			}
			w.add(lacks(target, imported, file, text), by)
		case target == "" || w.isInSDK(target):
		case resolve.IsPath(imported.Specifier) || strings.HasPrefix(imported.Specifier, "#"):
			next = append(next, target)
		case w.buildsAddon(target):
			w.add(nativeAddon, name)
		case w.root == "":
			next = append(next, target)
		case !w.seen[target]:
			w.seen[target], w.dependencies = true, append(w.dependencies, dependency{name, target})
		}
	}
	if strings.Contains(text, " WebSocket") && defaultsToWebSocket().MatchString(text) {
		w.add("WebSocket", by)
	}
	if w.root != "" {
		next = append(next, sidecars(w.resolver, file, text)...)
		for _, match := range globalUses(text) {
			w.add(cmp.Or(match[1:]...), by)
		}
	}
	return next
}

const nativeAddon = "a native addon"

// target is a file, the name of a builtin module, "undici", or "" for what is not followed.
func (w *walk) target(imported scan.Import, file string) string {
	if builtin, is := resolve.Builtin(imported.Specifier); is {
		return builtin
	}
	if name, _ := resolve.SplitSpecifier(imported.Specifier); slices.Contains(unread, name) {
		return map[string]string{"undici": name}[name]
	}
	kind := resolve.Import
	switch {
	case imported.Kind == scan.Dynamic:
		kind = resolve.ESM
	case imported.Kind == scan.Require && resolve.IsTypeScript(file):
		kind = resolve.Compiled
	case imported.Kind == scan.Require:
		kind = resolve.Require
	}
	target, _ := w.resolver.Resolve(imported.Specifier, file, kind)
	return target
}

// isInSDK recognises the files of OpenClaw that its bundled plugins import by their paths.
func (w *walk) isInSDK(file string) bool {
	if w.root == "" || pluginpath.Inside(w.root, file) {
		return false
	}
	pkg, _ := w.resolver.Scope(filepath.Dir(file))
	return pkg != nil && pkg.Name == "openclaw"
}

// buildsAddon recognises a package that computes the path of its addon.
func (w *walk) buildsAddon(file string) bool {
	pkg, _ := w.resolver.Scope(filepath.Dir(file))
	if pkg == nil {
		return false
	}
	_, err := os.Stat(filepath.Join(pkg.Dir, "binding.gyp"))
	return err == nil
}

func isErased(imported scan.Import) bool {
	return imported.TypeOnly || !imported.Whole && len(imported.Names) > 0 &&
		!slices.ContainsFunc(imported.Names, func(name scan.ImportedName) bool { return !name.TypeOnly })
}

// sidecars returns the modules that a channel entry names for the host to load later.
func sidecars(resolver *resolve.Resolver, file, text string) (files []string) {
	if !strings.Contains(text, "/channel-entry-contract") {
		return nil
	}
	for _, match := range regexp.MustCompile(`\bspecifier:\s*["'](\.[^"']+)["']`).FindAllStringSubmatch(text, -1) {
		target, _ := resolver.Resolve(match[1], file, resolve.Require)
		files = append(files, target)
	}
	return files
}
