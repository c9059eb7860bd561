package validate

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"sync"

	"openclaw/internal/files/textfile"
	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
	"openclaw/internal/validate/rules"
)

// walk visits what is in a folder, but for the two folders that the host passes over.
func walk(root string, visit func(path string, entry fs.DirEntry)) {
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case path == root || entry.Name() != "node_modules" && entry.Name() != ".git":
			visit(path, entry)
		case entry.IsDir():
			return filepath.SkipDir
		}
		return nil
	})
}

func uncopyable(p *rules.Pass) (faults []rules.FileFault) {
	if p.Manifest == nil || p.Bundled || !p.Release.Enforces(release.SourceCopied) {
		return nil
	}
	walk(p.Root, func(path string, entry fs.DirEntry) {
		if entry.IsDir() || entry.Type().IsRegular() {
			return
		}
		switch info, err := os.Stat(path); {
		case err != nil:
			faults = append(faults, rules.FileFault{File: path, Fault: "is a link that leads nowhere"})
		case !pluginpath.Inside(p.Root, pluginpath.Real(path)):
		case info.IsDir() && pluginpath.Inside(pluginpath.Real(path), filepath.Dir(path)):
			faults = append(faults, rules.FileFault{File: path, Fault: "is a link to a folder that holds it"})
		case info.Mode()&(fs.ModeSocket|fs.ModeNamedPipe|fs.ModeDevice) != 0:
			faults = append(faults, rules.FileFault{File: path, Fault: "is neither a file nor a folder"})
		}
	})
	return faults
}

var describedSkill = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?ms)\A\s*---.*?^["']?description["']?\s*:.*?^---`) })

func droppedSkills(p *rules.Pass) (faults []rules.FileFault) {
	for _, named := range p.Named {
		if named.Key != "skills" || !named.Exists || named.Outside {
			continue
		}
		hasSkill := false
		walk(pluginpath.Real(named.File), func(path string, entry fs.DirEntry) {
			// A link may lead to one.
			if hasSkill = hasSkill || entry.Name() == "SKILL.md" || entry.Type() == fs.ModeSymlink; entry.Name() != "SKILL.md" {
				return
			}
			if text, err := textfile.Read(path); err == nil && !describedSkill().MatchString(text) {
				faults = append(faults, rules.FileFault{File: path, Fault: "has no description in its front matter"})
			}
		})
		if !hasSkill {
			faults = append(faults, rules.FileFault{File: named.File, Fault: "holds no SKILL.md"})
		}
	}
	return faults
}

// builtOnInstall takes a dependency with a binding.gyp or an install script for one that needs it, unless it ships binaries.
func builtOnInstall(p *rules.Pass) (names []string) {
	resolver := resolve.New(func(string) {})
	for name := range p.Packaged("dependencies").Members() {
		pkg, _ := resolver.Installed(name, p.Root)
		if pkg == nil {
			continue
		}
		var described jsonedit.Value
		text, _ := os.ReadFile(filepath.Join(pkg.Dir, "package.json"))
		_ = described.UnmarshalJSON(text)
		builds := described.Get("scripts", "install") != nil || onDisk(filepath.Join(pkg.Dir, "binding.gyp"))
		if builds && !onDisk(filepath.Join(pkg.Dir, "prebuilds")) && described.Get("optionalDependencies").Len() == 0 {
			names = append(names, name)
		}
	}
	return names
}
