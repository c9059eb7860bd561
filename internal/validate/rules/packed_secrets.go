package rules

import (
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/files/secretfile"
)

var _ = register(Rule{
	Title: "Publishing: secrets",
	Codes: []Code{{
		Name: "secret-packed", Severity: diag.Warning,
		Cause:       "With `--publish`: npm would pack a file that is named like one with secrets, such as `.env`.",
		Consequence: "Whoever can fetch the package can read it.",
		Remedy:      "List what ships under `files` in `package.json`.",
	}},
	Run: func(p *Pass) {
		if p.Archive == nil {
			return
		}
		for _, name := range p.Archive.Files {
			if secretfile.HasName(name) && !secretfile.IsExample(name) {
				p.Report(diag.Warningf("secret-packed", "npm would publish %s, which may hold secrets", name).
					At(diag.Position{File: filepath.Join(p.Root, name)}).WithFix(`List what ships under "files" in package.json, and leave this out.`))
			}
		}
	},
})
