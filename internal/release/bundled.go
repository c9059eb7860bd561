package release

import (
	"slices"
	"strings"
)

// DefaultMemoryPlugin holds the memory slot until another memory plugin takes it.
const DefaultMemoryPlugin = "memory-core"

// BundledName is a name in BundledNames: a plugin that ships with the host has the name under a key of its manifest.
func BundledName(key, name, owner string) string {
	return key + "=" + strings.ToLower(name) + "=" + owner
}

// BundledOwner returns the plugin that ships with the release and has a name under a key of its manifest, or "".
// For "id" and "channels" every such plugin counts, and for other keys only those that are on by default.
func (r Release) BundledOwner(key, name string) string {
	prefix := BundledName(key, name, "")
	for _, row := range BundledNames.rows() {
		if at, _ := slices.BinarySearch(row.names, prefix); row.in[r.index()] && at < len(row.names) && strings.HasPrefix(row.names[at], prefix) {
			return row.names[at][len(prefix):]
		}
	}
	return ""
}
