package version

import (
	"cmp"
	"errors"
	"strings"

	"github.com/Masterminds/semver/v3"
)

// ParseMinHost returns the version in an openclaw.install.minHostVersion, which must read ">=x.y.z".
func ParseMinHost(text string) (minimum string, err error) {
	minimum, isFloor := strings.CutPrefix(strings.TrimSpace(text), ">=")
	if !isFloor || parse(minimum) == nil || !isDigits(minimum[:1]) {
		return "", errors.New(`openclaw.install.minHostVersion must use a semver floor in the form ">=x.y.z[-prerelease][+build]"`)
	}
	return minimum, nil
}

// AtLeast reports whether host is the minimum or a later release. It is false if either is no version.
func AtLeast(host, minimum string) bool {
	have, need := parseRelease(host), parseRelease(minimum)
	if have == nil || need == nil {
		return false
	}
	if !isCorrection(have) && !isCorrection(need) {
		return have.Compare(need) >= 0
	}
	return cmp.Or(release(have).Compare(release(need)), cmp.Compare(stage(have), stage(need)), have.Compare(need)) >= 0
}

// parseRelease also reads the old spelling 2026.1.2.beta.3.
func parseRelease(text string) *semver.Version {
	text = strings.TrimSpace(text)
	base, number, found := strings.Cut(text, ".beta")
	if found && !strings.Contains(base, "-") && !strings.Contains(text, "+") && (number == "" || number[0] == '.') {
		text = base + "-beta" + number
	}
	return parse(text)
}

// isCorrection recognises 2026.7.1-2, which OpenClaw ships after 2026.7.1 although semver sorts it before.
func isCorrection(v *semver.Version) bool { return isDigits(v.Prerelease()) }

// stage orders the versions of one release: prereleases, the release itself, corrections.
func stage(v *semver.Version) int {
	switch {
	case isCorrection(v):
		return 1
	case v.Prerelease() == "":
		return 0
	}
	return -1
}
