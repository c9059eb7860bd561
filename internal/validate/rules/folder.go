package rules

import (
	"path/filepath"

	"openclaw/internal/diag"
)

var _ = register(Rule{
	Title: "The plugin's folder",
	Codes: []Code{{
		Name: "uncopyable-file", Severity: diag.Error, OneCause: true,
		Cause:       "The folder holds a link that leads nowhere or to a folder above itself, a socket or a pipe. `node_modules` and `.git` do not count, and nor does anything with `--publish` or in `pack`.",
		Consequence: "OpenClaw copies the whole folder before it loads the plugin, and the copy fails.",
		Remedy:      "Remove the file, or mend the link.",
	}, {
		Name: "skill-dropped", Severity: diag.Warning, OneCause: true,
		Cause:       "A folder under `skills` holds no `SKILL.md`, or one has no `description` in its front matter.",
		Consequence: "Agents never see the skill.",
		Remedy:      "Start each `SKILL.md` with `name` and `description` between two `---` lines.",
	}},
	Run: func(p *Pass) {
		for _, found := range p.Uncopyable {
			p.Report(diag.Errorf("uncopyable-file", "%s %s, so OpenClaw fails to load the plugin", p.PackagePath(found.File), found.Fault).
				At(diag.Position{File: found.File}).WithFix("Remove it or mend it. OpenClaw copies the whole folder before loading."))
		}
		for _, found := range p.DroppedSkills {
			at := p.InManifest("skills")
			if filepath.Base(found.File) == "SKILL.md" {
				at = diag.Position{File: found.File, Line: 1, Column: 1}
			}
			p.Report(diag.Warningf("skill-dropped", "%s %s, so agents get no skill from it", p.PackagePath(found.File), found.Fault).
				At(at).WithFix("Start each SKILL.md with name and description between two --- lines."))
		}
	},
})
