// Package program knows this binary's version, and the name by which it was started.
package program

import (
	"runtime/debug"
	"strings"
)

// Package is the name of our npm package, and of the command that it installs.
const Package = "openclaw-toolkit"

// The linker sets these, with -X. The release workflow alone sets published to "true".
var version, published string

// Version returns the version that the build was given, or else the one that Go took from the checkout.
func Version() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}

// Release returns the version under which this binary is on npm, or "" if it is not from a release.
func Release() string {
	if published != "true" {
		return ""
	}
	return version
}
