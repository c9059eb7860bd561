// Package extglob matches the globs that npm reads, which may have groups: ?(a|b), *(a|b), +(a|b), @(a|b) and !(a|b).
package extglob

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Match reports whether a glob names a path. Both have forward slashes.
func Match(glob, path string) bool {
	if !strings.Contains(glob, "(") {
		return doublestar.MatchUnvalidated(glob, path)
	}
	return matcher{}.path(strings.Split(glob, "/"), strings.Split(path, "/"))
}

// A matcher remembers its answers, or repeated groups would take exponential time.
type matcher map[[2]string]bool

func (m matcher) path(globs, names []string) bool {
	switch {
	case len(globs) == 0:
		return len(names) == 0
	case globs[0] == "**":
		return m.path(globs[1:], names) || len(names) > 0 && m.path(globs, names[1:])
	}
	return len(names) > 0 && m.name(globs[0], names[0]) && m.path(globs[1:], names[1:])
}

func (m matcher) name(glob, name string) bool {
	key := [2]string{glob, name}
	if matches, known := m[key]; known {
		return matches
	}
	g, found := firstGroup(glob)
	matches := !found && doublestar.MatchUnvalidated(glob, name)
	for i := 0; found && !matches && i <= len(name); i++ {
		matches = doublestar.MatchUnvalidated(g.before, name[:i]) && m.fromGroup(g, name[i:])
	}
	m[key] = matches
	return matches
}

// fromGroup matches a group and what follows it.
func (m matcher) fromGroup(g group, name string) bool {
	startsWithChoice := func() bool {
		return slices.ContainsFunc(g.choices, func(choice string) bool { return m.name(choice+g.after, name) })
	}
	switch g.kind {
	case '!':
		return !startsWithChoice() && m.name("*"+g.after, name)
	case '@':
		return startsWithChoice()
	case '?':
		return startsWithChoice() || m.name(g.after, name)
	}
	again := "*(" + strings.Join(g.choices, "|") + ")" + g.after
	for i := 1; i <= len(name); i++ {
		if slices.ContainsFunc(g.choices, func(choice string) bool { return m.name(choice, name[:i]) }) && m.name(again, name[i:]) {
			return true
		}
	}
	return startsWithChoice() || g.kind == '*' && m.name(g.after, name)
}

// A group is the first one in a glob, with the text on each side of it.
type group struct {
	kind          byte
	before, after string
	choices       []string
}

// firstGroup finds none if the group is never closed, since npm then reads it as text.
func firstGroup(glob string) (g group, found bool) {
	depth, start := 0, 0
	for i := 0; i < len(glob); i++ {
		switch c := glob[i]; {
		case c == '\\':
			i++
		case strings.IndexByte("?*+@!", c) >= 0 && strings.HasPrefix(glob[i+1:], "("):
			if depth++; depth == 1 {
				g.kind, g.before, start = c, glob[:i], i+2
			}
			i++
		case depth == 1 && c == '|':
			g.choices, start = append(g.choices, glob[start:i]), i+1
		case depth == 1 && c == ')':
			g.choices, g.after = append(g.choices, glob[start:i]), glob[i+1:]
			return g, true
		case depth > 1 && c == ')':
			depth--
		}
	}
	return g, false
}
