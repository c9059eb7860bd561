package pack

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"openclaw/internal/files/textfile"
	"openclaw/internal/ignorefile"
	"openclaw/internal/project/pluginpath"
)

// codeFolders are ignored whole because they hold generated code, or source whose compiled form ships.
var codeFolders = []string{"src", "dist", "build", "lib", "out", "gen", "generated", "__generated__", ".generated"}

// generatedName and generatedHeader are how generators mark a module of theirs.
const (
	generatedName   = `[.-](generated|gen)\.\w+$`
	generatedHeader = `(?i)\A\s*(?://|/\*)[\s\S]{0,300}?(@generated|auto-?generated|generated (by|from|file)|do not edit)`
)

// hidingCopy returns the ignore rule that keeps a file from being copied, or nil. A rule that hides a whole folder of
// compiled output does not count, while one that picks files out of it does.
func (p *packer) hidingCopy(file string) *ignorefile.Rule {
	outputs := []string{filepath.Join(p.Root, "dist")}
	for _, entry := range p.Packaged("openclaw", "extensions").Strings() {
		outputs = append(outputs, p.topFolder(pluginpath.Join(p.Root, entry)))
	}
	for _, entry := range p.entries {
		outputs = append(outputs, p.topFolder(entry))
	}
	if page := p.Manifest.JSON.Root.Get("controlUi", "entry").Text(); page != "" {
		outputs = append(outputs, filepath.Dir(pluginpath.Join(p.Root, page)))
	}
	return p.hiding(p.Root, file, outputs, func(*ignorefile.Rule) bool { return false })
}

// hidingImport returns the ignore rule that keeps a file of the package in root from being bundled, or nil.
func (p *packer) hidingImport(root, file string) *ignorefile.Rule {
	var folders []string
	for dir := filepath.Dir(file); len(dir) > len(root); dir = filepath.Dir(dir) {
		if slices.Contains(codeFolders, filepath.Base(dir)) {
			folders = append(folders, dir)
		}
	}
	entries := slices.Collect(maps.Values(p.entries))
	for _, entry := range entries {
		folders = append(folders, p.topFolder(entry))
	}
	// A rule such as "*.ts", which also hides an entry, is about a kind of code and not about a secret.
	rule := p.hiding(root, file, folders, func(rule *ignorefile.Rule) bool {
		return pluginpath.IsCode(file) && slices.ContainsFunc(entries, rule.Covers)
	})
	if rule != nil && isGenerated(file) {
		return nil
	}
	return rule
}

// hidingLinked returns the ignore rule that keeps a file of a linked package from being copied, or nil. Only a rule that
// hides a whole folder of compiled output does not count.
func (p *packer) hidingLinked(root, file string) *ignorefile.Rule {
	outputs := []string{filepath.Join(root, "dist"), filepath.Join(root, "lib"), filepath.Join(root, "build"), filepath.Join(root, "out")}
	return p.hiding(root, file, outputs, func(*ignorefile.Rule) bool { return false })
}

// hiding passes over the rules that hide one of the folders whole, and those from above that hide the whole package.
func (p *packer) hiding(root, file string, folders []string, waive func(*ignorefile.Rule) bool) *ignorefile.Rule {
	rule, err := p.ignores.Hiding(root, file, func(rule *ignorefile.Rule) bool {
		return waive(rule) || !strings.HasPrefix(rule.File, root+string(filepath.Separator)) && rule.CoversAll(root) ||
			slices.ContainsFunc(folders, func(folder string) bool {
				return folder != root && strings.HasPrefix(file, folder+string(filepath.Separator)) && rule.CoversAll(folder)
			})
	})
	p.unreadable(err)
	return rule
}

// topFolder returns the child of the root that holds a file.
func (p *packer) topFolder(file string) string {
	name, _, _ := strings.Cut(p.fromRoot(file), "/")
	return filepath.Join(p.Root, name)
}

func isGenerated(file string) bool {
	if !pluginpath.IsCode(file) {
		return false
	}
	text, _ := textfile.Read(file)
	return regexp.MustCompile(generatedName).MatchString(file) || regexp.MustCompile(generatedHeader).MatchString(text)
}
