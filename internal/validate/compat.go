package validate

import (
	"context"
	"slices"
	"strings"

	"openclaw/internal/compat"
	"openclaw/internal/diag"
	"openclaw/internal/host/registry"
	"openclaw/internal/project"
	"openclaw/internal/release"
	"openclaw/internal/validate/rules"
)

// Compatibility says which releases a plugin works on.
type Compatibility struct {
	Releases []compat.Verdict `json:"releases"`
	// Range is the widest compat.pluginApi that is true, and Declared the one in package.json. Either may be nil.
	Range    *string `json:"range"`
	Declared *string `json:"declared"`
	// Diagnostics say what is wrong with the declared range.
	Diagnostics []*diag.Diagnostic `json:"diagnostics"`

	PluginID  string             `json:"pluginId"`
	Root      string             `json:"-"`
	Obstacles []*compat.Obstacle `json:"-"`
	Promise   compat.Promise     `json:"-"`
}

// judgedPerRelease are the codes of validate that compat works out by itself, or that are about the declared range.
var judgedPerRelease = strings.Fields(`sdk-subpath-missing sdk-name-missing sdk-name-not-at-runtime sdk-name-unchecked api-member-missing api-use-unchecked
	removed-method removed-hook unknown-hook never-started async-register invalid-plugin-api-range invalid-min-host-version`)

// Compat loads one plugin and judges what it needs against every known release. If the target release stops the plugin
// before all of that is seen, it is loaded once more, for the newest release that may still work.
func Compat(ctx context.Context, options project.Options) (*Compatibility, error) {
	options.AnyRange = true
	seen, err := observe(ctx, options, compat.Facts{})
	if err != nil {
		return nil, err
	}
	if hopeful := release.Having(func(r release.Release) bool { return !seen.breaks(r) }); len(seen.unexplained) > 0 && seen.breaks(seen.release) && len(hopeful) > 0 {
		options.Target, options.Engine.SDK, options.Engine.Console = hopeful[len(hopeful)-1].Version(), "", nil
		if seen, err = observe(ctx, options, seen.facts); err != nil {
			return nil, err
		}
	}
	c := &Compatibility{PluginID: seen.pass.ID(), Root: seen.pass.Root, Obstacles: seen.allObstacles(), Promise: compat.Promised(seen.pass.Packaged()), Diagnostics: seen.badRanges}
	c.Releases = compat.Verdicts(c.Obstacles)
	if widest := compat.Range(func(r release.Release) bool { return c.On(r).Passes() }); widest != "" {
		c.Range = &widest
	}
	if c.Promise.Text != "" {
		c.Declared = &c.Promise.Text
	}
	if problem := seen.pass.BrokenPromise(c.Promise, c.Obstacles); problem != nil {
		if problem.Severity = diag.Error; c.Range != nil {
			problem = problem.WithFix("Declare %q, or change the code.", *c.Range)
		}
		c.Diagnostics = append(c.Diagnostics, problem)
	}
	return c, nil
}

// On returns the verdict for a known release.
func (c *Compatibility) On(r release.Release) compat.Verdict {
	return c.Releases[slices.Index(release.All(), r)]
}

// Failed reports whether the declared range is wrong, or no release works.
func (c *Compatibility) Failed() bool {
	return len(c.Diagnostics) > 0 || !slices.ContainsFunc(c.Releases, func(v compat.Verdict) bool { return !v.Fails() }) ||
		c.Range == nil && slices.ContainsFunc(c.Obstacles, func(o *compat.Obstacle) bool { return o.Code == "load-failed" })
}

// Undecided reports whether too little is known to confirm the declared range, or to give one.
func (c *Compatibility) Undecided() bool {
	return c.Range == nil || slices.ContainsFunc(c.Promise.Releases, func(r release.Release) bool { return c.On(r).Works == nil })
}

// An observation is what came of validating a plugin for one release.
type observation struct {
	pass      *rules.Pass
	release   release.Release
	facts     compat.Facts
	obstacles []*compat.Obstacle
	// unexplained are the errors that no obstacle accounts for, and warnings of what could not be checked.
	unexplained []*diag.Diagnostic
	badRanges   []*diag.Diagnostic
}

func observe(ctx context.Context, options project.Options, earlier compat.Facts) (*observation, error) {
	p, err := project.OpenLoadable(options)
	if err != nil {
		return nil, err
	}
	if count := len(p.Folders()); count > 1 {
		return nil, diag.Errorf("usage", "%s holds %d plugins, and compat takes one", p.Root, count).WithFix("Give --root the folder of one plugin.")
	}
	passes, err := gather(ctx, p)
	if err != nil {
		return nil, err
	}
	o := &observation{pass: passes[0], release: p.Release.Known(), facts: passes[0].CompatFacts(), badRanges: []*diag.Diagnostic{}}
	o.facts.Loads, o.facts.Idle = slices.Concat(earlier.Loads, o.facts.Loads), slices.Concat(earlier.Idle, o.facts.Idle)
	o.obstacles = compat.Obstacles(o.facts, release.All())
	for _, f := range rules.Run(*o.pass) {
		if f.Code == "invalid-plugin-api-range" || f.Code == "invalid-min-host-version" {
			o.badRanges = append(o.badRanges, f)
		}
		if (f.Severity == diag.Error || rules.Needs([]*diag.Diagnostic{f}) != "") && !o.explains(f) {
			o.unexplained = append(o.unexplained, f)
		}
	}
	isCutShort := func(plugin *rules.Plugin) bool { return plugin.Loads[0].Status != registry.StatusLoaded }
	if len(o.unexplained) == 0 && slices.ContainsFunc(o.pass.Plugins, isCutShort) {
		o.unexplained = append(o.unexplained, diag.Warningf("code-not-checked", "the plugin did not load for %s, so not all that it needs was seen", o.release))
	}
	return o, nil
}

func (o *observation) breaks(r release.Release) bool {
	return slices.ContainsFunc(o.obstacles, func(obstacle *compat.Obstacle) bool { return obstacle.Breaks(r) })
}

func (o *observation) explains(f *diag.Diagnostic) bool {
	return slices.Contains(judgedPerRelease, f.Code) || slices.ContainsFunc(o.obstacles, func(obstacle *compat.Obstacle) bool {
		return obstacle.Breaks(o.release) && (obstacle.Code == f.Code || obstacle.File == f.File && obstacle.Line == f.Line)
	})
}

// allObstacles adds what is unexplained. An error breaks the release that it was seen on, and nothing is then known of the others.
func (o *observation) allObstacles() []*compat.Obstacle {
	all, open := slices.Clone(o.obstacles), release.Having(func(r release.Release) bool { return !o.breaks(r) })
	for _, f := range o.unexplained {
		in := open
		if f.Severity == diag.Error {
			in = []release.Release{o.release}
		}
		if len(in) > 0 {
			all = append(all, &compat.Obstacle{Diagnostic: f, In: in})
		}
	}
	if others := slices.DeleteFunc(slices.Clone(open), func(r release.Release) bool { return r == o.release }); diag.HasErrors(o.unexplained) && len(others) > 0 {
		doubt := diag.Warningf("load-failed", "the plugin has errors on %s that may be the same on other releases", o.release)
		all = append(all, &compat.Obstacle{Diagnostic: doubt.WithFix("Mend what `openclaw plugins validate --target %s` reports.", o.release), In: others})
	}
	return all
}
