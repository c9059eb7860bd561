// Package compat judges the facts about one plugin against many releases. It runs no code.
package compat

import (
	"slices"

	"openclaw/internal/declare"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/release"
	"openclaw/internal/sdk/imports"
	"openclaw/internal/sdk/uses"
)

// Facts are what a plugin's code was seen to need.
type Facts struct {
	Imports *imports.Plugin
	Uses    []uses.Use
	// BringsSDK is set if installing the plugin may install openclaw beside it.
	BringsSDK bool
	// Loads are in full mode, for any release.
	Loads []*registry.Loaded
	// Idle are the registrations that run only if the gateway starts the plugin unasked.
	Idle []*declare.Idle
}

// An Obstacle is one thing that the plugin needs and some releases lack. An error breaks them, and a warning leaves them undecided.
type Obstacle struct {
	*diag.Diagnostic
	// In are those releases, oldest first.
	In []release.Release
}

// Breaks reports whether the plugin is known not to work on a release because of the obstacle.
func (o *Obstacle) Breaks(r release.Release) bool {
	return o.Severity == diag.Error && slices.Contains(o.In, r)
}

// Obstacles returns each thing that the plugin needs and some of the releases lack, once, with its first place.
func Obstacles(facts Facts, releases []release.Release) []*Obstacle {
	f := finder{Facts: facts, releases: releases, byKey: map[string]*Obstacle{}}
	f.imports()
	f.members()
	f.hooks()
	f.rules()
	return f.found
}

// A Verdict says whether the plugin works on one release.
type Verdict struct {
	Version string `json:"version"`
	// Works is nil if that is not known.
	Works       *bool              `json:"works"`
	Diagnostics []*diag.Diagnostic `json:"diagnostics"`
}

// Passes reports whether the plugin is known to work.
func (v Verdict) Passes() bool { return v.Works != nil && *v.Works }

// Fails reports whether the plugin is known not to work.
func (v Verdict) Fails() bool { return v.Works != nil && !*v.Works }

// Verdicts returns one for each known release, oldest first.
func Verdicts(obstacles []*Obstacle) (verdicts []Verdict) {
	for _, r := range release.All() {
		v := Verdict{Version: r.Version(), Diagnostics: []*diag.Diagnostic{}}
		for _, o := range obstacles {
			if slices.Contains(o.In, r) {
				v.Diagnostics = append(v.Diagnostics, o.Diagnostic)
			}
		}
		if broken := diag.HasErrors(v.Diagnostics); broken || len(v.Diagnostics) == 0 {
			v.Works = new(!broken)
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

// Fewest returns few of the obstacles that together explain each of the releases that any of them breaks.
func Fewest(obstacles []*Obstacle, releases []release.Release) (chosen []*Obstacle) {
	for releases = slices.Clone(releases); ; {
		var best *Obstacle
		fewestLeft := len(releases)
		for _, o := range obstacles {
			if left := len(slices.DeleteFunc(slices.Clone(releases), o.Breaks)); left < fewestLeft {
				best, fewestLeft = o, left
			}
		}
		if best == nil {
			return chosen
		}
		chosen, releases = append(chosen, best), slices.DeleteFunc(releases, best.Breaks)
	}
}
