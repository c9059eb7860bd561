package hooks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// allowedByBoth intersects lists of tool names, which may hold wildcards and groups. A malformed list allows nothing.
func allowedByBoth(earlier, next value) value {
	if next == nil {
		return earlier
	}
	names := next.Strings()
	if len(names) != len(next.Items()) {
		names = nil
	}
	if earlier == nil {
		return jsonedit.NewStrings(names)
	}
	var both []string
	for _, name := range expandTools(slices.Concat(earlier.Strings(), names)) {
		if AllowsTool(earlier.Strings(), name) && AllowsTool(names, name) && !slices.Contains(both, name) {
			both = append(both, name)
		}
	}
	return jsonedit.NewStrings(both)
}

// AllowsTool reports whether a list such as toolsAllow covers a tool.
func AllowsTool(patterns []string, name string) bool {
	name = CanonicalTool(name)
	return slices.ContainsFunc(expandTools(patterns), func(pattern string) bool {
		matches, _ := path.Match(pattern, name)
		return matches || pattern == "write" && name == "apply_patch"
	})
}

func expandTools(patterns []string) (names []string) {
	for _, pattern := range patterns {
		name := CanonicalTool(pattern)
		names = append(names, strings.Fields(cmp.Or(data().Get("toolGroups", name).Text(), name))...)
	}
	return names
}

// CanonicalTool returns the name by which the host compares tools.
func CanonicalTool(name string) string {
	name = strings.ToLower(strings.TrimSpace(name))
	return cmp.Or(data().Get("toolAliases", name).Text(), name)
}
