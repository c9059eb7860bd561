// Package sdk knows what one release of OpenClaw's plugin SDK exports, for when none is installed.
package sdk

import (
	_ "embed"
	"strings"
)

// Release is the version of OpenClaw that the catalog describes.
const Release = "2026.9.6"

// catalog has a line for each subpath: its name, a colon, and the names that it exports at run time.
//
//go:embed catalog.txt
var catalog string

// RuntimeNames returns the names that openclaw/plugin-sdk/<subpath> exports at run time.
func RuntimeNames(subpath string) (names []string, exists bool) {
	for line := range strings.Lines(catalog) {
		if name, list, _ := strings.Cut(line, ":"); name == subpath {
			return strings.Fields(list), true
		}
	}
	return nil, false
}
