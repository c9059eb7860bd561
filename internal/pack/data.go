package pack

import (
	"os"
	"slices"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/pluginpath"
)

// lookedAt gathers the paths that the plugin's code reads while it is validated.
type lookedAt struct {
	mutex sync.Mutex
	paths []string
}

func (l *lookedAt) add(path string, _ bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.paths = append(l.paths, path)
}

// reportData warns of the plugin's own files that it has read, and that it will not find once it is installed.
func (p *packer) reportData(paths []string) {
	for _, path := range slices.Compact(slices.Sorted(slices.Values(paths))) {
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() || !pluginpath.Inside(p.Root, path) {
			continue
		}
		name := p.fromRoot(path)
		if _, isPacked := p.files[name]; !isPacked && !isInstalled(name) {
			p.report(diag.Warningf("file-left-out", "%s is not packed, and the plugin reads it while it loads", name).
				At(diag.Position{File: path}).WithFix("Import it, so that it is bundled, or ship the plugin with `npm pack`."))
		}
	}
}
