// Package version compares OpenClaw releases with the two kinds of range that a plugin's package.json may declare.
package version

import (
	"strings"

	"github.com/Masterminds/semver/v3"
)

const maxSafeInteger = 1<<53 - 1

// parse reads a whole version as npm does, or returns nil. The library's lenient parser would also take "1.2" and "01.2.3".
func parse(text string) *semver.Version {
	v, err := semver.StrictNewVersion(strings.TrimPrefix(strings.TrimSpace(text), "v"))
	if err != nil || max(v.Major(), v.Minor(), v.Patch()) > maxSafeInteger {
		return nil
	}
	return v
}

// release drops the prerelease and the build.
func release(v *semver.Version) *semver.Version {
	return semver.New(v.Major(), v.Minor(), v.Patch(), "", "")
}

func isDigits(text string) bool {
	return text != "" && strings.Trim(text, "0123456789") == ""
}

// IsSemantic reports whether a text is a whole semantic version, with or without a "v".
func IsSemantic(text string) bool { return parse(text) != nil }
