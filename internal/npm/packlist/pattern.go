package packlist

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"openclaw/internal/files/extglob"
)

// A pattern is one line of an ignore file. npm does not read these as Git does: case is ignored, braces expand,
// and a folder that is left out may still be entered, so a gitignore library would give other answers.
type pattern struct {
	keeps bool
	// alternatives are the line's expansions, each split at its slashes.
	alternatives [][]string
}

func parsePattern(line string) pattern {
	glob := strings.TrimLeft(line, "!")
	p := pattern{keeps: (len(line)-len(glob))%2 == 1}
	for _, alternative := range expandBraces(strings.ToLower(glob)) {
		for strings.Contains(alternative, "//") {
			alternative = strings.ReplaceAll(alternative, "//", "/")
		}
		p.alternatives = append(p.alternatives, strings.Split(alternative, "/"))
	}
	return p
}

var innermostBraces = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{[^{}]*,[^{}]*\}`) })

// expandBraces comes before matching, because an alternative may hold a slash.
func expandBraces(glob string) (globs []string) {
	at := innermostBraces().FindStringIndex(glob)
	if at == nil {
		return []string{glob}
	}
	for choice := range strings.SplitSeq(glob[at[0]+1:at[1]-1], ",") {
		globs = append(globs, expandBraces(glob[:at[0]]+choice+glob[at[1]:])...)
	}
	return globs
}

// matchesFile reports whether the pattern names a path, given from the pattern's own folder.
func (p pattern) matchesFile(path string) bool { return p.matches(path, false) }

// matchesFolder also holds if the pattern keeps something that may lie inside the folder.
func (p pattern) matchesFolder(path string) bool {
	names := []string{path}
	isShort := func(parts []string) bool { return len(parts) == 1 || len(parts) == 2 && parts[1] == "" }
	if slash := strings.LastIndexByte(path, '/'); slash >= 0 && slices.ContainsFunc(p.alternatives, isShort) {
		names = append(names, path[slash+1:])
	}
	return slices.ContainsFunc(names, func(name string) bool { return p.matches(name+"/", false) || p.matches(name, p.keeps) })
}

func (p pattern) matches(path string, asPrefix bool) bool {
	rooted := strings.Split("/"+strings.ToLower(path), "/")
	name := rooted[len(rooted)-1]
	if name == "" {
		name = rooted[len(rooted)-2]
	}
	return slices.ContainsFunc(p.alternatives, func(parts []string) bool {
		if len(parts) == 1 {
			return extglob.Match(parts[0], name)
		}
		return matchParts(parts, rooted, asPrefix) || matchParts(parts, rooted[1:], asPrefix)
	})
}

// matchParts goes name by name, since the library cannot say whether a path is the start of a match.
func matchParts(parts, names []string, asPrefix bool) bool {
	switch {
	case len(parts) == 0:
		return len(names) == 0 || len(names) == 1 && names[0] == ""
	case len(names) == 0:
		return asPrefix
	case parts[0] == "**":
		return len(parts) == 1 || matchParts(parts[1:], names, asPrefix) || matchParts(parts, names[1:], asPrefix)
	case names[0] == "" && parts[0] != "":
		return false
	}
	return extglob.Match(parts[0], names[0]) && matchParts(parts[1:], names[1:], asPrefix)
}
