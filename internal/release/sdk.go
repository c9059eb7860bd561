package release

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/sdk"
)

// RuntimeOf is the table of the names that a subpath's JavaScript exports.
func RuntimeOf(subpath string) Table { return Table("js:" + subpath) }

// TypesOf is the table of a subpath's typed names, as `name`, `name/flags` or `name/flags=mention,mention`.
// The flags are t (type only) and d (deprecated).
func TypesOf(subpath string) Table { return Table("types:" + subpath) }

var surfaces sync.Map

// SDK returns what the release's SDK exports, which callers share and must not change. It does not say what is callable.
func (r Release) SDK() *sdk.Surface {
	read, _ := surfaces.LoadOrStore(r, sync.OnceValue(func() *sdk.Surface {
		surface := &sdk.Surface{Version: r.Known().Version()}
		for _, subpath := range r.Names(Subpaths) {
			surface.Entries = append(surface.Entries, r.Entry(subpath))
		}
		return surface
	}))
	return read.(func() *sdk.Surface)()
}

// Entry returns one subpath of the SDK, or nil. It is much less work than SDK.
func (r Release) Entry(subpath string) *sdk.Entry {
	if !r.Has(Subpaths, subpath) {
		return nil
	}
	entry := &sdk.Entry{Name: subpath, Visibility: sdk.RuntimeOnly, Runtime: r.Names(RuntimeOf(subpath)), Incomplete: r.Has(IncompleteSubpaths, subpath)}
	words := entry.Runtime
	if r.Has(TypedSubpaths, subpath) {
		entry.Visibility, words = sdk.Public, r.Names(TypesOf(subpath))
	}
	for _, word := range words {
		word, mentions, _ := strings.Cut(word, "=")
		name, flags, _ := strings.Cut(word, "/")
		export := sdk.Export{Name: name, TypeOnly: strings.Contains(flags, "t"), Deprecated: strings.Contains(flags, "d")}
		if mentions != "" {
			export.Advice = "See " + strings.ReplaceAll(mentions, ",", ", ") + "."
		}
		entry.Exports = append(entry.Exports, export)
	}
	slices.SortFunc(entry.Exports, func(a, b sdk.Export) int { return cmp.Compare(a.Name, b.Name) })
	return entry
}
