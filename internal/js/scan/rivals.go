package scan

import "slices"

// findRivals returns the places that may read a function from an object of the program's own, in place of the followed one.
// It follows each object that has a function with the name of a member that varies.
func (f *Flow) findRivals() map[Definition]bool {
	var names []string
	for _, n := range f.needs {
		if name := n.in.name(n.at); n.mixed && !slices.Contains(names, name) && f.varies(n.path) {
			names = append(names, name)
		}
	}
	own := Flow{rivals: map[Definition]bool{}}
	for _, m := range f.reached {
		for _, name := range names {
			for _, at := range m.words[name] {
				if m.isObjectLiteral(m.parent(at)) && (m.startsPart(at) || m.text(at-1) == "async") && m.property(at, maxHops).function() != nil {
					own.hold(m, m.parent(at), value{}.wrapped(name))
				}
			}
		}
	}
	own.run()
	return own.rivals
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
