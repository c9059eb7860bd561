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
})

func (a archive) checkSecrets() {
	for _, name := range a.files {
		if secretfile.HasName(name) && !secretfile.IsExample(name) {
			a.Report(diag.Warningf("secret-packed", "npm would publish %s, which may hold secrets", name).
				At(diag.Position{File: filepath.Join(a.Root, name)}).WithFix(`List what ships under "files" in package.json, and leave this out.`))
		}
	}
}
