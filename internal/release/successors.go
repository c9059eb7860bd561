package release

import (
	_ "embed"
	"strings"
)

// successorsFile is kept by hand, as a package does not say these things. Its first lines give its form.
//
//go:embed successors.txt
var successorsFile string

// A Successor is what took the place of a removed name.
type Successor struct {
	// Name is in the same table. It is empty if nothing took the place.
	Name string
	// Same is set if the name can be put in place of the old one, with no other change.
	Same bool
	// Note says what differs, or what to do instead.
	Note string
}

// Successor returns what took the place of a name, or of the object that held it. A given release may lack that too.
func (t Table) Successor(name string) (successor Successor, found bool) {
	for line := range strings.Lines(successorsFile) {
		words := strings.SplitN(strings.TrimSpace(line), " ", 4)
		below, starts := strings.CutPrefix(name, words[1])
		if Table(words[0]) != t || !starts || below != "" && below[0] != '.' {
			continue
		}
		switch words[2] {
		case "=":
			return Successor{Name: words[3] + below, Same: true}, true
		case ">":
			name, note, _ := strings.Cut(words[3], ": ")
			return Successor{Name: name, Note: note}, true
		}
		return Successor{Note: words[3]}, true
	}
	return Successor{}, false
}

// Replaced returns the names that have a line of their own in the list of successors. Some are older than our data.
func (t Table) Replaced() (names []string) {
	for line := range strings.Lines(successorsFile) {
		if words := strings.Fields(line); Table(words[0]) == t {
			names = append(names, words[1])
		}
	}
	return names
}

// Advice says what to use, in a sentence or two. The prefix goes before the name, as "api." does.
func (s Successor) Advice(prefix string) string {
	if s.Name == "" {
		return s.Note
	}
	return strings.TrimSpace("Use " + prefix + s.Name + ". " + s.Note)
}
