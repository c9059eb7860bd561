package pack

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/scan"
	"openclaw/internal/sdk/imports"
)

// The bundled channel forms name modules for the host to load later, by a path from the module that names them.
const (
	quoted = "[\"'`]([^\"'`$]+)[\"'`]"
	// sidecarReference matches every specifier, and captures its path if that is written out, plainly or as a URL.
	sidecarReference = `\bspecifier\s*(?::\s*(?:` + quoted + `|fileURLToPath\(\s*new URL\(\s*` + quoted + `,\s*import\.meta\.url\s*\)(?:\.href)?\s*\))?|[,}])`
	sidecarBase      = `(\bimportMetaUrl\s*:\s*|\bloadBundledEntryExportSync\s*(?:<[^;]*?>)?\(\s*)import\.meta\.url`
)

// addSidecars has each sidecar bundled, and returns the new text of the files that name them.
func (p *packer) addSidecars() map[string]string {
	sources := map[string]string{}
	for _, file := range p.Imports.Files {
		if slices.ContainsFunc(file.Imports, func(i scan.Import) bool {
			return strings.HasSuffix(i.Specifier, "/channel-entry-contract") && !imports.IsErased(i)
		}) {
			sources[file.Path] = regexp.MustCompile(sidecarBase).ReplaceAllString(p.repointSidecars(file), "${1}"+bundle.OwnURL)
		}
	}
	return sources
}

func (p *packer) repointSidecars(file *imports.File) string {
	reference, dir := regexp.MustCompile(sidecarReference), filepath.Dir(file.Path)
	return reference.ReplaceAllStringFunc(file.Text, func(written string) string {
		match := reference.FindStringSubmatch(written)
		path := cmp.Or(match[1], match[2])
		// Compiling may flatten src/ away.
		if sidecar := cmp.Or(findModule(dir, path), findModule(dir, strings.TrimPrefix(path, "./src/"))); path != "" && sidecar != "" {
			return "specifier: " + strconv.Quote("./"+p.addEntry(stem(sidecar), sidecar))
		}
		at := diag.AtOffset(file.Path, file.Text, strings.Index(file.Text, written))
		p.obstacles = append(p.obstacles, bundle.Obstacle{Position: at, Reason: "a specifier is not the written-out path of a module"})
		return written
	})
}
