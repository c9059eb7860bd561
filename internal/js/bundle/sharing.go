package bundle

import (
	"path/filepath"
	"strings"

	"openclaw/internal/js/bundle/cache"
	"openclaw/internal/js/resolve"
	"openclaw/internal/project/pluginpath"
)

// IsShared reports whether a module links the same way for every runtime of the plugin, whatever its own code does.
func (l *Loader) IsShared(file string) bool {
	if !filepath.IsAbs(file) {
		return strings.HasPrefix(file, "openclaw:") || strings.HasPrefix(file, "node:")
	}
	// How TypeScript is linked depends on what asks for it first.
	return l.originOf(file) != Own && !resolve.IsTypeScript(file)
}

// Setting names all that the linking of shared modules depends on, besides their files.
func (l *Loader) Setting() string {
	kind, setting := l.SDK()
	if l.sdk != nil {
		setting += " " + l.sdk.Dir
	}
	// A root among the packages turns some of their files into the author's own.
	root := l.options.Root
	if packageDir(filepath.Join(root, "file")) != "" || l.sdk != nil && (pluginpath.Inside(l.sdk.Dir, root) || inPackage(l.sdk.Dir, root)) {
		setting += " " + root
	}
	return kind + " " + setting
}

// Sibling returns a loader with the same SDK that has looked at nothing else yet.
func (l *Loader) Sibling(observe func(path string)) *Loader {
	options := l.options
	options.Observe = observe
	sibling := newLoader(options)
	if sibling.sdk = l.sdk; l.sdk != nil {
		observe(filepath.Join(l.sdk.Dir, "package.json"))
	}
	joinShared()
	return sibling
}

// Adopt says that the runtime has come with shared modules of its own.
func (l *Loader) Adopt() {
	l.adopted = true
}

// Cache returns the code cache, which Close finishes writing.
func (l *Loader) Cache() *cache.Cache {
	return l.cache
}
