package sdk

import (
	_ "embed"
	"slices"
	"strings"
)

// guidanceFile is kept by hand, as a package's exports do not say these things. Its first lines give its form.
//
//go:embed guidance.txt
var guidanceFile string

// Guidance is what OpenClaw tells plugin authors about a subpath, as of the newest release.
type Guidance struct {
	Deprecated bool
	// Facade is set for a subpath that is named after one plugin and serves it.
	Facade bool
	// Successors are the import specifiers to use instead.
	Successors []string
}

// GuidanceFor returns the guidance for a subpath, which for most is the zero value.
func GuidanceFor(subpath string) Guidance {
	_, rest, _ := strings.Cut(guidanceFile, "\n"+subpath+":")
	line, _, _ := strings.Cut(rest, "\n")
	words := strings.Fields(line)
	guidance := Guidance{Deprecated: slices.Contains(words, "deprecated"), Facade: slices.Contains(words, "facade")}
	for _, word := range words {
		if successor, ok := strings.CutPrefix(word, ">"); ok {
			guidance.Successors = append(guidance.Successors, Specifier(successor))
		} else if name, ok := strings.CutPrefix(word, "npm:"); ok {
			guidance.Successors = append(guidance.Successors, name)
		}
	}
	return guidance
}

// Specifier returns what a plugin writes to import a subpath.
func Specifier(subpath string) string {
	if subpath == Index {
		return "openclaw/plugin-sdk"
	}
	return "openclaw/plugin-sdk/" + subpath
}
