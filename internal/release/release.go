// Package release says what each published version of OpenClaw has. The data is generated from the packages.
package release

import (
	"slices"
	"strings"

	"openclaw/internal/release/version"
)

// A Release is one version of OpenClaw. The zero value is the newest that we know.
type Release struct {
	// age counts the known releases after the one whose data applies.
	age int
	// unknown is the version, if we have no data of its own.
	unknown string
}

// Latest returns the newest known release.
func Latest() Release { return Release{} }

// All returns the known releases, oldest first.
func All() []Release {
	all := make([]Release, len(versions()))
	for i := range all {
		all[i].age = len(all) - 1 - i
	}
	return all
}

// Having returns the known releases for which has is true, oldest first.
func Having(has func(Release) bool) []Release {
	return slices.DeleteFunc(All(), func(r Release) bool { return !has(r) })
}

// Oldest returns the version of the first release for which has is true, or "" if that is the first we know, or there is none.
func Oldest(has func(Release) bool) string {
	if at := slices.IndexFunc(All(), has); at > 0 {
		return All()[at].Version()
	}
	return ""
}

// Named returns the release with a version. One that we do not know gets the data of the last known release before it,
// and a prerelease that of its release. It is not ok if the text is no version, or is older than all our data.
func Named(name string) (r Release, ok bool) {
	base, _, _ := strings.Cut(name, "-")
	for _, r := range slices.Backward(All()) {
		if r.Version() == name {
			return r, true
		}
		if version.AtLeast(name, r.Version()) || base == r.Version() {
			return Release{r.age, name}, true
		}
	}
	return Release{}, false
}

// Version returns the version, such as 2026.9.6.
func (r Release) Version() string {
	if r.unknown != "" {
		return r.unknown
	}
	return versions()[r.index()]
}

func (r Release) String() string { return r.Version() }

// Known returns the release whose data applies. That is r itself unless Named did not know the version.
func (r Release) Known() Release { return Release{age: r.age} }

// Before reports whether r's data is that of an earlier release than the other's.
func (r Release) Before(other Release) bool { return r.age > other.age }

func (r Release) index() int { return len(versions()) - 1 - r.age }

// Runs splits sorted releases where a known release between them is missing.
func Runs(releases []Release) (runs [][]Release) {
	for i, r := range releases {
		if i == 0 || releases[i-1].age != r.age+1 {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], r)
	}
	return runs
}

// Describe names sorted releases, as in "2026.3.22 to 2026.4.2, 2026.9.6".
func Describe(releases []Release) string {
	var parts []string
	for _, run := range Runs(releases) {
		part := run[0].Version()
		if len(run) > 1 {
			part += " to " + run[len(run)-1].Version()
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}
