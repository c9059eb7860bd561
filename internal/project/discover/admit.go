package discover

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/diag"
	"openclaw/manifest"
)

// admit leaves one usable plugin for each id, and reports the rest. sawAll says that no root was left out.
func (f *found) admit(sawAll bool) {
	candidates := distinctSources(f.plugins)
	f.plugins = nil
	if sawAll {
		f.checkRequiredPlugins(candidates)
	}
	for _, p := range candidates {
		if p.refusal != nil {
			f.report(p.packageID, p.declaredIn, p.refusal)
		} else if problem := p.checkMinHost(); problem != nil {
			f.report(p.ID, filepath.Join(p.Root, manifest.PackageFileName), problem)
		} else {
			f.checkCatalogEntries(p)
			f.compete(p)
		}
	}
	f.refuseCaseCollisions()
}

// distinctSources keeps an entry once, however many roots lead to it.
func distinctSources(candidates []*Plugin) (distinct []*Plugin) {
	for _, p := range candidates {
		at := slices.IndexFunc(distinct, func(other *Plugin) bool { return other.Source == p.Source })
		switch {
		case at < 0:
			distinct = append(distinct, p)
		case p.Origin == Bundled:
			p.place.listed = p.place.listed || distinct[at].place.listed
			distinct[at] = p
		default:
			distinct[at].place.managed = cmp.Or(distinct[at].place.managed, p.place.managed)
		}
	}
	return distinct
}

func (f *found) checkRequiredPlugins(candidates []*Plugin) {
	for _, p := range candidates {
		for _, required := range texts(p.declared.Get("requiresPlugins")) {
			present := slices.ContainsFunc(candidates, func(other *Plugin) bool { return fold(other.ID) == fold(required) })
			if !present {
				f.report(p.ID, p.declaredIn, diag.Warningf("required-plugin-missing", `plugin "%s" requires plugin "%s"; install "%[2]s" to use it`, p.ID, required).
					At(p.inManifest("requiresPlugins")))
			}
		}
	}
}

// precedence is lowest for the plugin that wins an id.
func (p *Plugin) precedence() int {
	return slices.Index([]bool{p.place.listed, p.place.managed != "", p.Origin == Bundled, p.Origin == Workspace, true}, true)
}

// compete adds a plugin. One that wins an id from another takes its place in the load order.
func (f *found) compete(p *Plugin) {
	at := slices.IndexFunc(f.plugins, func(other *Plugin) bool { return other.ID == p.ID })
	if at < 0 {
		f.plugins = append(f.plugins, p)
		return
	}
	winner, loser := f.plugins[at], p
	if p.precedence() < winner.precedence() {
		winner, loser = loser, winner
	}
	f.plugins[at] = winner
	switch {
	case winner.Root == loser.Root, winner.place.managed != "" && loser.Origin == Bundled, isSameInstall(winner, loser):
	case winner.Origin == Config:
		f.report(p.ID, loser.Source, diag.Warningf("duplicate-plugin-id",
			"duplicate plugin id resolved by explicit config-selected plugin; %s plugin will be overridden by config plugin (%s)", loser.Origin, winner.Source))
	default:
		f.report(p.ID, loser.Source, diag.Warningf("duplicate-plugin-id",
			"duplicate plugin id detected; %s plugin will be overridden by %s plugin (%s)", loser.Origin, winner.Origin, winner.Source))
	}
}

func isSameInstall(a, b *Plugin) bool {
	same := func(key string) bool {
		return text(a.packaged(key)) != "" && text(a.packaged(key)) == text(b.packaged(key))
	}
	return a.Origin == Global && b.Origin == Global && same("name") && same("version")
}

// refuseCaseCollisions drops ids that differ only in case, since the config could not tell them apart.
func (f *found) refuseCaseCollisions() {
	spellings := map[string][]string{}
	for _, p := range f.plugins {
		spellings[fold(p.ID)] = append(spellings[fold(p.ID)], strconv.Quote(p.ID))
	}
	f.plugins = slices.DeleteFunc(f.plugins, func(p *Plugin) bool {
		ids := spellings[fold(p.ID)]
		if len(ids) > 1 {
			slices.Sort(ids)
			f.report(p.ID, p.Source, diag.Errorf("plugin-id-case-collision", "plugin ids %s collide as normalized id %q; refusing all colliding plugins",
				strings.Join(ids, ", "), fold(p.ID)).At(p.inManifest("id")))
		}
		return len(ids) > 1
	})
}
