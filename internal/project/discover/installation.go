package discover

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"

	"openclaw/internal/project/pluginpath"
	"openclaw/manifest"
)

// InstallationOnPath returns the folder of the first openclaw package that has a command on the search path, or "".
// This program has the same name, but no such package around it.
func InstallationOnPath(searchPath string) string {
	command := "openclaw"
	if runtime.GOOS == "windows" {
		command += ".cmd"
	}
	for _, dir := range filepath.SplitList(searchPath) {
		if !filepath.IsAbs(dir) || !exists(dir, command) {
			continue
		}
		// npm links the command to the package. On Windows, and under pnpm, it is a script that stands beside the package.
		linked := filepath.Dir(pluginpath.Real(filepath.Join(dir, command)))
		for _, folder := range []string{linked, filepath.Join(dir, "node_modules", "openclaw"), filepath.Join(dir, "..", "openclaw")} {
			if exists(folder, "openclaw.mjs") {
				return pluginpath.Real(folder)
			}
		}
	}
	return ""
}

// VersionOf returns the version of an openclaw package, or "". It stops reading there, as the file is very long.
func VersionOf(installation string) string {
	file, err := os.Open(filepath.Join(installation, manifest.PackageFileName))
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	decoder := json.NewDecoder(file)
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		key, _ := decoder.Token()
		var value any
		if err = decoder.Decode(&value); key == "version" {
			release, _ := value.(string)
			return release
		}
	}
	return ""
}
