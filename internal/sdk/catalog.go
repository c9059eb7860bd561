// Package sdk describes what a release of OpenClaw's plugin SDK exports, and has a catalog of one, for when none is installed.
package sdk

import (
	_ "embed"
	"strings"
	"sync"
)

//go:generate go run ./generate catalog openclaw@2026.9.6 openclaw@2026.7.1

// Release is the version of OpenClaw that the catalog describes, and PreviousRelease the one since which it lists moves.
const (
	Release         = "2026.9.6"
	PreviousRelease = "2026.7.1"
)

// Each file has a line for each subpath: its name, a colon, and words.
var (
	// The names that the JavaScript exports.
	//go:embed catalog/runtime.txt
	runtimeFile string
	// The typed names, as `name`, `name/flags` or `name/flags=mention,mention`. The flags are t (type only) and d (deprecated).
	//go:embed catalog/types.txt
	typesFile string
	// The names that left the subpath and are typed elsewhere, as `name=home,home`. A removed subpath always has a line.
	//go:embed catalog/moved.txt
	movedFile string
)

// RuntimeNames returns the names that openclaw/plugin-sdk/<subpath> exports at run time.
func RuntimeNames(subpath string) (names []string, exists bool) {
	return wordsOf(runtimeFile, subpath)
}

// Moved returns the new homes of each name that left a subpath after PreviousRelease.
// The result is nil unless the subpath was removed or lost such a name.
func Moved(subpath string) map[string][]string {
	words, exists := wordsOf(movedFile, subpath)
	if !exists {
		return nil
	}
	homes := map[string][]string{}
	for _, word := range words {
		name, list, _ := strings.Cut(word, "=")
		homes[name] = strings.Split(list, ",")
	}
	return homes
}

// Catalog returns the surface of Release, which callers share and must not change. It does not say what is callable.
func Catalog() *Surface { return catalog() }

var catalog = sync.OnceValue(readCatalog)

func readCatalog() *Surface {
	surface := &Surface{Version: Release}
	for line := range strings.Lines(runtimeFile) {
		subpath, names, _ := strings.Cut(line, ":")
		entry := &Entry{Name: subpath, Visibility: Public, Runtime: strings.Fields(names)}
		words, typed := wordsOf(typesFile, subpath)
		if !typed {
			entry.Visibility, words = RuntimeOnly, entry.Runtime
		}
		for _, word := range words {
			entry.Exports = append(entry.Exports, parseExport(word))
		}
		surface.Entries = append(surface.Entries, entry)
	}
	return surface
}

func parseExport(word string) Export {
	word, mentions, _ := strings.Cut(word, "=")
	name, flags, _ := strings.Cut(word, "/")
	export := Export{Name: name, TypeOnly: strings.Contains(flags, "t"), Deprecated: strings.Contains(flags, "d")}
	if mentions != "" {
		export.Advice = "See " + strings.ReplaceAll(mentions, ",", ", ") + "."
	}
	return export
}

func wordsOf(file, subpath string) (words []string, exists bool) {
	for line := range strings.Lines(file) {
		if name, list, _ := strings.Cut(line, ":"); name == subpath {
			return strings.Fields(list), true
		}
	}
	return nil, false
}
