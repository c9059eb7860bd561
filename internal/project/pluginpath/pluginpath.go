// Package pluginpath keeps the files that a plugin names inside its root.
package pluginpath

import (
	"path/filepath"
	"slices"
)

// Join returns the absolute path that a plugin means by path.
func Join(root, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(root, path)
}

// Inside reports whether an absolute path stays in root, both as written and through symbolic links.
func Inside(root, path string) bool {
	return (below(root, path) || below(Real(root), path)) && below(Real(root), Real(path))
}

// Real resolves the links in as much of a path as exists.
func Real(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
}

func below(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	return err == nil && filepath.IsLocal(relative)
}

// IsCode reports whether a file's name is that of a JavaScript or TypeScript module.
func IsCode(path string) bool {
	return slices.Contains([]string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"}, filepath.Ext(path))
}
