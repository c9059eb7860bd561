// Package sdk describes what a release of OpenClaw's plugin SDK exports.
package sdk

import (
	"cmp"
	"slices"

	"openclaw/internal/diag"
)

// Index names the bare `openclaw/plugin-sdk` among the subpaths.
const Index = "index"

// Visibility says who can import a subpath.
type Visibility string

// The visibilities.
const (
	// Public subpaths are exported with types.
	Public Visibility = "public"
	// RuntimeOnly subpaths are exported as JavaScript alone, for official plugins.
	RuntimeOnly Visibility = "runtime-only"
	// LocalOnly subpaths exist in the source tree and are not exported.
	LocalOnly Visibility = "local-only"
)

// A Surface is what one SDK exports.
type Surface struct {
	Version string
	Entries []*Entry
}

// An Entry is one subpath.
type Entry struct {
	Name       string
	Visibility Visibility
	Deprecated bool
	// Exports are sorted by name. They come from the types where there are any.
	Exports []Export
	// Runtime holds the sorted names that the JavaScript exports.
	Runtime []string
	// Incomplete is set when names may be missing from either list.
	Incomplete bool
}

// An Export is one name of a subpath.
type Export struct {
	Name     string
	TypeOnly bool
	// Callable is nil where only a type checker could tell.
	Callable *bool
	// Deprecated is the name's own JSDoc tag, whatever its subpath is.
	Deprecated bool
	// Advice is the text of that tag, or in the catalog the names that it mentions.
	Advice string
	// Problem is why the name leads to no declaration.
	Problem *diag.Diagnostic
}

// Exported returns the subpath that a plugin can import by this name, or nil.
func (s *Surface) Exported(subpath string) *Entry {
	for _, entry := range s.Entries {
		if entry.Name == subpath && entry.Visibility != LocalOnly {
			return entry
		}
	}
	return nil
}

// Homes returns the sorted subpaths of one visibility that export a name. Nothing makes two default exports the same.
func (s *Surface) Homes(name string, visibility Visibility) (subpaths []string) {
	for _, entry := range s.Entries {
		if entry.Visibility == visibility && name != "default" && entry.Export(name) != nil {
			subpaths = append(subpaths, entry.Name)
		}
	}
	slices.Sort(subpaths)
	return subpaths
}

// Export returns one of the subpath's exports, or nil.
func (e *Entry) Export(name string) *Export {
	if i, found := slices.BinarySearchFunc(e.Exports, name, func(x Export, name string) int { return cmp.Compare(x.Name, name) }); found {
		return &e.Exports[i]
	}
	return nil
}

// Runs reports whether the subpath's JavaScript exports a name.
func (e *Entry) Runs(name string) bool {
	_, found := slices.BinarySearch(e.Runtime, name)
	return found
}
