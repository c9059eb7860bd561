package scan

import (
	"maps"
	"slices"
	"strings"
)

// IsRivalled reports whether an object of the program's own, which has the member, gets to the same place.
// It follows those objects when it is first asked, so it is not safe for concurrent use.
func (n Need) IsRivalled() bool {
	if !n.Mixed {
		return false
	}
	f, name := n.flow, n.In.name(n.at)
	if f.rivalsByName[name] == nil {
		own := Flow{seen: map[step]bool{}, rivals: map[Definition]bool{}}
		for _, m := range f.program() {
			if strings.Contains(m.Text, name) {
				own.seedHolders(m.read(), name)
			}
		}
		own.run()
		f.rivalsByName[name] = own.rivals
	}
	return f.rivalsByName[name][Definition{n.In, n.at}]
}

// program returns the modules that the needs are in, and all that are linked to them.
func (f *Flow) program() (all []*Source) {
	isListed := map[*Source]bool{}
	var add func(*Source)
	add = func(m *Source) {
		if !isListed[m] {
			isListed[m], all = true, append(all, m)
			for _, other := range slices.AppendSeq(slices.Clone(m.importers), maps.Values(m.imported)) {
				add(other)
			}
		}
	}
	for _, n := range f.needs {
		add(n.in)
	}
	return all
}

// seedHolders follows the objects, the classes and the module itself that have a function with a name.
func (f *Flow) seedHolders(m *Source, name string) {
	holder := value{}.wrapped(name)
	if m.Exports().Member(name).function() != nil {
		f.publish(m, holder)
	}
	for at := range m.list {
		if m.text(at) != name || m.property(at, maxHops).function() == nil {
			continue
		}
		switch _, inClass := m.classes[m.parent(at)]; {
		case m.isProperty(at) && m.isAssignment(at+1):
			f.assign(m, at, value{})
		case inClass && m.text(at-1) == "static":
			f.bind(m, m.classes[m.parent(at)]+1, holder)
		case inClass, m.isObjectLiteral(m.parent(at)) && (m.startsPart(at) || m.text(at-1) == "async"):
			f.hold(m, m.parent(at), holder)
		}
	}
}

// isObjectLiteral tells an object's braces from those of a type, a block or a class.
func (m *Source) isObjectLiteral(braces int) bool {
	if braces == none || m.kind(braces) != '{' {
		return false
	}
	switch m.text(braces - 1) {
	case ":":
		return m.isKey(braces-2) && m.isObjectLiteral(m.parent(braces)) || !m.typeScript
	case "=":
		return m.text(braces-3) != "type" && m.kind(braces-2) != '>'
	}
	return slices.Contains([]string{"(", ",", "[", "?", "??", "||", "??=", "||=", "...", "return", "default"}, m.text(braces-1))
}
