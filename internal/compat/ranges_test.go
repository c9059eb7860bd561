package compat

import (
	"slices"
	"testing"

	"openclaw/internal/release"
	"openclaw/internal/release/version"
)

func TestRangeAdmitsOnlyWhatPasses(t *testing.T) {
	for want, passing := range map[string][]string{
		"":                            nil,
		">=2026.9.2 <2026.9.4":        {"2026.4.1", "2026.4.2", "2026.9.2", "2026.9.3"},
		">=2026.4.1 <2026.4.7":        {"2026.4.1", "2026.4.2", "2026.4.5", "2026.9.2"},
		">=2026.5.4 <2026.5.5":        {"2026.5.3-1", "2026.5.4"},
		">=2026.5.2 <2026.5.3":        {"2026.5.2", "2026.5.3"},
		">=2026.7.1 <2026.7.33":       {"2026.7.1", "2026.7.1-1", "2026.7.1-2"},
		">=" + base(release.Latest()): {release.Latest().Version()},
	} {
		got := Range(func(r release.Release) bool { return slices.Contains(passing, r.Version()) })
		if got != want {
			t.Errorf("%v gives %q, want %q", passing, got, want)
		}
		for _, r := range release.All() {
			if got != "" && version.SatisfiesPluginAPI(r.Version(), got) && !slices.Contains(passing, r.Version()) {
				t.Errorf("%s admits %s", got, r)
			}
		}
	}
}
