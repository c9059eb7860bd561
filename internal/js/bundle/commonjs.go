package bundle

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/js/resolve"
)

// Node finds the names that an ES module may import from CommonJS in its text, without running it. These patterns
// find all that Node does and some more, so a name that they miss is certain to fail.
var (
	afterExports = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:(?:\.\s*|[\[,]\s*["'])([^\s"'=.,;()\[]+)|=\s*(\{|require\b))`)
	})
	// passesOn are how compilers write `export * from`.
	passesOn = []string{"__exportStar", "__export(", `"default"`, `'default'`}
)

// MissingName returns the first of the names that Node cannot import from a CommonJS or JSON module, or "".
func (m *Module) MissingName(names []string) string {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "default" })
	if len(names) == 0 || resolve.IsTypeScript(m.File) {
		return ""
	}
	for _, rest, found := strings.Cut(m.source, "exports"); found && len(names) > 0; _, rest, found = strings.Cut(rest, "exports") {
		switch match := afterExports().FindStringSubmatch(rest[:min(len(rest), 200)]); {
		case match == nil:
		case match[2] == "require" || match[2] == "{" && strings.Contains(rest, "require("):
			return ""
		case match[2] == "{":
			names = slices.DeleteFunc(names, func(name string) bool { return strings.Contains(rest, name) })
		default:
			names = slices.DeleteFunc(names, func(name string) bool { return name == match[1] })
		}
	}
	if len(names) == 0 || slices.ContainsFunc(passesOn, func(text string) bool { return strings.Contains(m.source, text) }) {
		return ""
	}
	return names[0]
}
