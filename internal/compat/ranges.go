package compat

import (
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/release"
	"openclaw/internal/release/version"
)

// A Promise is the releases that package.json says the plugin works on.
type Promise struct {
	// Text is compat.pluginApi or, without that, install.minHostVersion. Keys lead to it. It is empty if there is neither.
	Text     string
	Keys     []string
	Releases []release.Release
}

// Promised reads the promise of a package.json, which may be nil.
func Promised(packageJSON *jsonedit.Value) (p Promise) {
	apiKeys, hostKeys := []string{"openclaw", "compat", "pluginApi"}, []string{"openclaw", "install", "minHostVersion"}
	api, host := strings.TrimSpace(packageJSON.Get(apiKeys...).Text()), strings.TrimSpace(packageJSON.Get(hostKeys...).Text())
	switch {
	case api != "":
		p.Text, p.Keys = api, apiKeys
	case host != "":
		p.Text, p.Keys = host, hostKeys
	default:
		return p
	}
	minimum, _ := version.ParseMinHost(host)
	p.Releases = release.Having(func(r release.Release) bool {
		return version.SatisfiesPluginAPI(r.Version(), api) && (host == "" || version.AtLeast(r.Version(), minimum))
	})
	return p
}

// Range returns the compat.pluginApi that admits most releases and only those that pass, or "". Of two, it takes the later.
func Range(passes func(release.Release) bool) string {
	all := release.All()
	// A range cannot tell a release from its corrections.
	sound := release.Having(func(r release.Release) bool {
		return !slices.ContainsFunc(all, func(other release.Release) bool { return base(other) == base(r) && !passes(other) })
	})
	var widest []release.Release
	for _, run := range release.Runs(sound) {
		if len(run) >= len(widest) {
			widest = run
		}
	}
	if widest == nil {
		return ""
	}
	text := ">=" + base(widest[0])
	if next := slices.Index(all, widest[len(widest)-1]) + 1; next < len(all) {
		text += " <" + base(all[next])
	}
	return text
}

func base(r release.Release) string {
	text, _, _ := strings.Cut(r.Version(), "-")
	return text
}
