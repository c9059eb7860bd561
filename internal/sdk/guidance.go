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
	// Twins gives the name under which the first successor exports the same thing.
	Twins map[string]string
	// Package, in a version within Range, exports all that the subpath did.
	Package, Range string
}

// GuidanceFor returns the guidance for a subpath, which for most is the zero value.
func GuidanceFor(subpath string) Guidance {
	words := wordsOf(subpath)
	guidance := Guidance{Deprecated: slices.Contains(words, "deprecated"), Facade: slices.Contains(words, "facade"), Twins: map[string]string{}}
	for _, word := range words {
		if successor, ok := strings.CutPrefix(word, ">"); ok {
			guidance.Successors = append(guidance.Successors, Specifier(successor))
		} else if name, ok := strings.CutPrefix(word, "npm:"); ok {
			guidance.Package, guidance.Range, _ = strings.Cut(name, "@")
			guidance.Successors = append(guidance.Successors, guidance.Package)
		} else if name, twin, ok := strings.Cut(word, "="); ok {
			guidance.Twins[name] = twin
		}
	}
	return guidance
}

// IsAmbiguous reports whether subpaths export different things under a name.
func IsAmbiguous(name string) bool {
	return slices.Contains(wordsOf("*"), name)
}

func wordsOf(subpath string) []string {
	_, rest, _ := strings.Cut(guidanceFile, "\n"+subpath+":")
	line, _, _ := strings.Cut(rest, "\n")
	return strings.Fields(line)
}

// Specifier returns what a plugin writes to import a subpath.
func Specifier(subpath string) string {
	if subpath == Index {
		return "openclaw/plugin-sdk"
	}
	return "openclaw/plugin-sdk/" + subpath
}
