package rules

import (
	"openclaw/internal/diag"
)

// The host's limits on an archive that it unpacks.
const (
	MaxPackedFiles     = 50_000
	MaxPackedFileBytes = 256 << 20
	MaxPackedBytes     = 512 << 20
)

var _ = register(Rule{
	Title: "Publishing: size",
	Codes: []Code{{
		Name: "package-too-large", Severity: diag.Error,
		Cause:       "With `--publish`: npm would pack a file of more than 256 MiB, more than 512 MiB in all, or more than 50,000 files.",
		Consequence: "OpenClaw refuses to unpack the archive.",
		Remedy:      "List what ships under `files` in `package.json`.",
	}},
	Run: checkSize,
})

func checkSize(p *Pass) {
	if p.Archive == nil {
		return
	}
	report := func(format string, args ...any) {
		p.Report(diag.Errorf("package-too-large", format, args...).At(p.InPackage("files")).
			WithFix(`List what ships under "files" in package.json, and leave out what the plugin does not need.`))
	}
	if len(p.Archive.Files) > MaxPackedFiles {
		report("npm would pack %d files, and OpenClaw's limit is %d", len(p.Archive.Files), MaxPackedFiles)
		return
	}
	var total int64
	for i, name := range p.Archive.Files {
		if p.Archive.Sizes[i] > MaxPackedFileBytes {
			report("npm would pack %s, which is larger than OpenClaw's limit of %d MiB for one file", name, MaxPackedFileBytes>>20)
			return
		}
		total += p.Archive.Sizes[i]
	}
	if total > MaxPackedBytes {
		report("npm would pack %d MiB, and OpenClaw's limit is %d MiB", total>>20, MaxPackedBytes>>20)
	}
}
