package release

import (
	"slices"
	"strings"
	"sync"
)

// HasMember reports whether a path from the API leads to something, such as runtime.config or runtime.config.current.
// What lies below a function or a value is not known, and counts as there.
func (r Release) HasMember(path string) bool { return r.MissingMember(path) == "" }

var withMember sync.Map

// WithMember returns the releases that have a member of the API, oldest first. Callers share the list and must not change it.
func WithMember(path string) []Release {
	releases, known := withMember.Load(path)
	if !known {
		releases, _ = withMember.LoadOrStore(path, Having(func(r Release) bool { return r.HasMember(path) }))
	}
	return releases.([]Release)
}

// MissingMember returns the shortest start of a path from the API that the release lacks, or "".
func (r Release) MissingMember(path string) string {
	parts := strings.Split(path, ".")
	for i := range parts {
		start := strings.Join(parts[:i+1], ".")
		if r.Has(Functions, start) || r.Has(Values, start) {
			break
		}
		if !slices.ContainsFunc(Functions.rows(), func(row row) bool {
			at, _ := slices.BinarySearch(row.names, start+".")
			return row.in[r.index()] && at < len(row.names) && strings.HasPrefix(row.names[at], start+".")
		}) {
			return start
		}
	}
	return ""
}

// Methods returns the registration methods, by their flat names.
func (r Release) Methods() []string {
	return slices.DeleteFunc(r.Names(Functions), func(path string) bool { return !IsMethod(path) })
}

// IsMethod reports whether a function of the API is the flat form of a registration method.
func IsMethod(path string) bool {
	return !strings.Contains(path, ".") && (strings.HasPrefix(path, "register") || strings.HasPrefix(path, "on"))
}

// Grouped returns the path of a flat method's twin, such as session.state.registerSessionExtension, or "".
func (r Release) Grouped(method string) string {
	for _, row := range Functions.rows() {
		for _, path := range row.names {
			if group, found := strings.CutSuffix(path, method); found && row.in[r.index()] && strings.HasSuffix(group, ".") && !strings.HasPrefix(group, "runtime.") {
				return path
			}
		}
	}
	return ""
}
