package resolve

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

// ExportTargets is Targets for a package's "exports", which may leave out the key ".".
func ExportTargets(exports *jsonedit.Value, subpath string, conditions ...string) []string {
	if !mapsSubpaths(exports) {
		exports = jsonedit.NewObject().Set(".", exports)
	}
	return Targets(exports, subpath, conditions...)
}

// Targets returns, in order, every target that a map such as "imports" or a tsconfig's "paths" gives for a key
// under the conditions. TypeScript takes the first that exists, where Node takes the first.
func Targets(entries *jsonedit.Value, key string, conditions ...string) (targets []string) {
	entry, star := entries.Get(key), "*"
	if entry == nil {
		entry, star = bestPattern(entries, key)
	}
	var collect func(*jsonedit.Value)
	collect = func(value *jsonedit.Value) {
		if value.Kind() == jsonedit.String {
			targets = append(targets, strings.ReplaceAll(value.Text(), "*", star))
		}
		for _, fallback := range value.Items() {
			collect(fallback)
		}
		for condition, nested := range value.Members() {
			if slices.Contains(conditions, condition) {
				collect(nested)
			}
		}
	}
	collect(entry)
	return targets
}
