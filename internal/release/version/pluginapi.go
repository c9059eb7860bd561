package version

import (
	"regexp"
	"strings"
	"sync"

	"github.com/Masterminds/semver/v3"
)

// SatisfiesPluginAPI reports whether host meets an openclaw.compat.pluginApi range: npm comparators
// separated by spaces, all of which must hold. No range at all is met; a malformed one is not.
func SatisfiesPluginAPI(host, rangeText string) bool {
	if rangeText == "" {
		return true
	}
	comparators := strings.Fields(rangeText)
	for _, text := range comparators {
		c, ok := parseComparator(text)
		if !ok {
			return false
		}
		if v := apiVersion(host, c.target.Prerelease() != ""); v == nil || !c.admits(v) {
			return false
		}
	}
	return len(comparators) > 0
}

// UnreadableTerm returns the first word of a pluginApi range that is no comparator, or "". No host meets a range that has one.
func UnreadableTerm(rangeText string) string {
	for text := range strings.FieldsSeq(rangeText) {
		if _, ok := parseComparator(text); !ok {
			return text
		}
	}
	return ""
}

// IsPinned reports whether a pluginApi range admits one release at most.
func IsPinned(rangeText string) bool {
	c, ok := parseComparator(strings.TrimSpace(rangeText))
	return ok && c.given == 3 && (c.operator == "" || c.operator == "=")
}

var suffixedRelease = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^v?(\d{4}\.[1-9]\d?\.[1-9]\d*)-((?:alpha|beta|rc)\.)?\d+$`)
})

// apiVersion gives a correction the API of its release, and a prerelease too unless it is compared with one.
func apiVersion(host string, againstPrerelease bool) *semver.Version {
	if strings.Contains(host, "-") {
		match := suffixedRelease().FindStringSubmatch(strings.TrimSpace(host))
		if match != nil && (match[2] == "" || !againstPrerelease) {
			host = match[1]
		}
	}
	return parse(host)
}
