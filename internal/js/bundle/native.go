package bundle

import (
	"path/filepath"

	"openclaw/internal/js/resolve"
)

// LeaveToNode reports whether Node's own loader takes a file, which can then be named by a position.
func (l *Loader) LeaveToNode(file string) bool {
	return l.module(file).Native
}

// isNative keeps the author's code with us, so that both engines read it alike, and TypeScript, which Node refuses in a package.
func (l *Loader) isNative(file string, origin Origin) bool {
	return l.options.ForNode && origin != Host && (filepath.Ext(file) == ".node" || origin != Own && !resolve.IsTypeScript(file))
}

// Code returns the module as a function expression, if the loader is for Node.
func (m *Module) Code() string {
	return m.code
}
