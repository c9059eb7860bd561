package dev

import (
	"context"

	"openclaw/build"
	"openclaw/internal/diag"
	"openclaw/internal/project"
	"openclaw/internal/validate"
)

// maxRewrites ends the circle of a plugin whose manifest comes out differently each time.
const maxRewrites = 3

// check also builds a save that did not load, as a stale manifest may be why.
func (l *Loop) check(ctx context.Context, options project.Options, roots []string, isServing bool) {
	var findings []*diag.Diagnostic
	wrote := false
	// What the plugin prints and what only this run grants belong to the copy that is serving.
	options.Engine.Console, options.Progress, options.AllowConversation = nil, nil, false
	if len(roots) == 0 {
		roots = []string{l.Root}
	}
	for _, root := range roots {
		options.Root = root
		changed, err := l.rebuild(ctx, build.Options{Options: options, History: &l.history})
		if wrote = wrote || changed; err != nil {
			problem := diag.From(err, "failed")
			findings = append(findings, diag.Warningf(problem.Code, "the manifest was not rebuilt: %s", problem.Message).At(problem.Position).WithFix("%s", problem.Fix))
		}
	}
	if wrote {
		l.rewrites++
		return
	}
	if l.rewrites = 0; !isServing {
		return
	}
	options.Root, options.Engine.Observe = l.Root, l.Observe
	result, err := validate.Run(ctx, options, false)
	switch {
	case ctx.Err() != nil:
		return
	case err != nil:
		findings = append(findings, diag.From(err, "failed"))
	default:
		findings = append(findings, result.Findings...)
	}
	l.Observer.Checked(findings)
}

// rebuild touches no file that is up to date, since that would count as a save.
func (l *Loop) rebuild(ctx context.Context, options build.Options) (wrote bool, err error) {
	options.Check = true
	result, err := build.Run(ctx, options)
	switch {
	case err != nil || result.Manifest.Diff+result.Package.Diff == "":
		return false, err
	case l.rewrites >= maxRewrites:
		return false, diag.Errorf("unstable-manifest", "it comes out differently on every build").WithFix("Keep times and random values out of what the plugin declares.")
	}
	options.Check = false
	if result, err = build.Run(ctx, options); err != nil {
		return false, err
	}
	for _, file := range []build.File{result.Manifest, result.Package} {
		if file.Diff != "" {
			wrote = true
			l.Observer.Wrote(file)
		}
	}
	return wrote, nil
}
