package discover

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// scanManaged finds the packages that the host installed from npm, each in an npm project under root.
// The host recovers its install records from the same folders.
func (at place) scanManaged(root string) (f found) {
	projects := []string{root}
	entries, _ := os.ReadDir(filepath.Join(root, "projects"))
	for _, entry := range entries {
		projects = append(projects, filepath.Join(root, "projects", entry.Name()))
	}
	type install struct {
		name, project string
		at            time.Time
	}
	var installs []install
	for _, project := range projects {
		info, err := os.Stat(filepath.Join(project, manifest.PackageFileName))
		pkg, _ := manifest.ReadPackage(project)
		if err != nil || pkg == nil {
			continue
		}
		for name := range pkg.JSON.Root.Get("dependencies").Members() {
			if !exists(project, "node_modules", name, manifest.FileName) || isRetired(project, name) {
				continue
			}
			// An update leaves the project of the release before it behind.
			next := install{name, project, info.ModTime()}
			if before := slices.IndexFunc(installs, func(other install) bool { return other.name == name }); before < 0 {
				installs = append(installs, next)
			} else if !next.at.Before(installs[before].at) {
				installs[before] = next
			}
		}
	}
	return scanEach(installs, func(i install) found {
		within := at
		within.managed = pluginpath.Real(i.project)
		return within.scanPath(filepath.Join(i.project, "node_modules", i.name))
	})
}

// isRetired reports whether the host has marked a package as replaced or uninstalled, and only keeps its files.
func isRetired(project, name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return !isAlphanumeric(r) && r != '.' && r != '_' })
	marker := strings.Join(words, "-")
	if marker != name || len(marker) > 60 {
		digest := sha256.Sum256([]byte(name))
		marker = fmt.Sprintf("%.50s-%x", marker, digest[:5])
	}
	return exists(project, ".openclaw-retained-npm-installs", marker+".json")
}
