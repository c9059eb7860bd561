package pack

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/validate/rules"
)

// The host's limits on an archive that it installs, and the lower one on an archive that an agent may propose.
const (
	maxArchiveBytes  = 256 << 20
	maxFolders       = 10_000
	maxFolderDepth   = 64
	maxArtifactBytes = 32 << 20
)

const slimDown = `Leave out what the plugin does not need, with .npmignore or with "files" in package.json.`

var artifactEntry = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\./dist/([\w-][\w.-]*/)*[\w-][\w.-]*\.[cm]?js$`) })

// admit counts a file's size against the limits, before the file is read. It reports only the first that is too much.
func (p *packer) admit(name, file string, size int64) bool {
	if p.isFull {
		return false
	}
	p.copiedBytes += size
	switch {
	case size > rules.MaxPackedFileBytes:
		p.report(diag.Errorf("archive-too-large", "%s is larger than OpenClaw's limit of %d MiB for one file", name, rules.MaxPackedFileBytes>>20).At(diag.Position{File: file}).WithFix(slimDown))
	case p.copiedBytes > rules.MaxPackedBytes:
		p.report(diag.Errorf("archive-too-large", "with %s, the files to pack pass OpenClaw's limit of %d MiB", name, rules.MaxPackedBytes>>20).At(diag.Position{File: file}).WithFix(slimDown))
	case len(p.files) >= rules.MaxPackedFiles:
		p.report(diag.Errorf("archive-too-large", "with %s, the files to pack pass OpenClaw's limit of %d files", name, rules.MaxPackedFiles).At(diag.Position{File: file}).WithFix(slimDown))
	default:
		return true
	}
	p.isFull = true
	return false
}

func (p *packer) checkCounts() error {
	if len(p.files) > rules.MaxPackedFiles {
		return diag.Errorf("archive-too-large", "the archive would hold %d files, and OpenClaw's limit is %d", len(p.files), rules.MaxPackedFiles).WithFix(slimDown)
	}
	folders := map[string]bool{".": true}
	for name := range p.files {
		for dir := path.Dir(name); !folders[dir]; dir = path.Dir(dir) {
			folders[dir] = true
		}
	}
	if len(folders) > maxFolders {
		return diag.Errorf("archive-too-large", "the archive would hold %d folders, and OpenClaw's limit is %d", len(folders), maxFolders).WithFix(slimDown)
	}
	return nil
}

// isArtifact reports whether plugin_activate_artifact takes the archive. `plugins install` takes any.
func (p *packer) isArtifact(archiveBytes int) bool {
	for name := range p.files {
		if strings.HasPrefix(name, "node_modules/") {
			return false
		}
	}
	return archiveBytes <= maxArtifactBytes && len(p.Plugins) == 1 && (!p.isUnbundled || artifactEntry().MatchString("./"+p.fromRoot(p.Plugins[0].Source)))
}
