package scan

import (
	"slices"
	"strings"
)

// A Source is one module of a program whose values are followed. It is read when a value first reaches it.
type Source struct {
	Path, Text string

	// imported are the program's other modules, by specifier.
	imported  map[string]*Source
	importers []*Source

	*tokens
	top *scope
	// scopes and parents give each token's scope and enclosing bracket.
	scopes  []*scope
	parents []int32
	// functions are keyed by their first token.
	functions map[int]*function
	// targets lead from an initial value to its name or pattern, and classes from a body to its keyword.
	targets, classes map[int]int
	// words has the places of each word that is no property.
	words   map[string][]int
	exports []clause
	guards  []guard
	// subclasses has the braces of the classes that extend each base, once they were asked for.
	subclasses map[Definition][]int
}

// Link says that a specifier in m names another module.
func (m *Source) Link(specifier string, other *Source) {
	if m.imported == nil {
		m.imported = map[string]*Source{}
	}
	if m.imported[specifier] = other; !slices.Contains(other.importers, m) {
		other.importers = append(other.importers, m)
	}
}

// read leaves a module that cannot be lexed empty.
func (m *Source) read() *Source {
	if m.tokens == nil {
		var err error
		if m.tokens, err = new(Scanner).lex(m.Path, m.Text); err != nil {
			m.list = nil
		}
		m.index()
	}
	return m
}

// A Definition is a function, the braces of an object or a class, or a whole module. The zero value is one that is not known.
type Definition struct {
	in *Source
	// at is none for a module.
	at int
}

// maxHops ends the search for a definition among names that refer to each other.
const maxHops = 12

// Exports returns the module as an object of its exports.
func (m *Source) Exports() Definition {
	if m == nil {
		return Definition{}
	}
	return Definition{m.read(), none}
}

// Member returns what an object, a class or a module has under a name.
func (d Definition) Member(name string) Definition { return d.member(name, maxHops) }

func (d Definition) function() *function {
	if d.in == nil {
		return nil
	}
	return d.in.functions[d.at]
}

func (d Definition) member(name string, hops int) Definition {
	m := d.in
	switch {
	case m == nil || hops <= 0:
	case d.at == none:
		return m.exported(name, hops-1)
	case m.kind(d.at) == '{':
		for at := d.at + 1; at < m.after(d.at)-1; at = m.after(at) {
			if m.name(at) == name && strings.IndexByte(".=:", byte(m.kind(at-1))) < 0 {
				if found := m.property(at, hops-1); found.in != nil {
					return found
				}
			}
		}
		return m.base(d.at, hops-1).member(name, hops-1)
	}
	return Definition{}
}

// property returns the value of the method, property or field whose name is at key.
func (m *Source) property(key, hops int) Definition {
	for _, from := range []int{key, key - 1} {
		if f := m.functions[from]; f != nil && f.name == key {
			return Definition{m, from}
		}
	}
	switch m.kind(key + 1) {
	case ':', '=':
		return m.define(key+2, len(m.list), hops)
	case ',', '}':
		return m.define(key, key+1, hops)
	}
	return Definition{}
}

func (m *Source) exported(name string, hops int) Definition {
	for _, c := range m.exports {
		for _, it := range c.items {
			switch {
			case it.alias == name && c.specifier == 0:
				return m.define(it.at, it.at+1, hops)
			case it.alias == name:
				return m.importOf(m.name(c.specifier), it.name, hops)
			case it.alias == "":
				if found := m.importOf(m.name(c.specifier), name, hops/2); found.in != nil {
					return found
				}
			}
		}
	}
	for _, at := range m.words["export"] {
		if name == "default" && m.text(at+1) == name {
			return m.define(at+2, len(m.list), hops)
		}
	}
	if b := m.top.names[name]; b != nil {
		return m.bound(name, b, hops)
	}
	for _, at := range slices.Backward(slices.Concat(m.words["exports"], m.words["module"])) {
		if m.text(at) == "module" {
			at += 2
		}
		switch {
		case m.text(at) != "exports":
		case m.kind(at+1) == '=' && name == "default":
			return m.define(at+2, len(m.list), hops)
		case m.kind(at+1) == '=':
			return m.define(at+2, len(m.list), hops).member(name, hops)
		case m.text(at+2) == name && m.kind(at+3) == '=':
			return m.define(at+4, len(m.list), hops)
		}
	}
	return Definition{}
}

func (m *Source) importOf(specifier, name string, hops int) Definition {
	if name == Everything {
		return m.imported[specifier].Exports()
	}
	return m.imported[specifier].Exports().member(name, hops)
}

// define returns what the expression at i stands for. It reads no further than end.
func (m *Source) define(i, end, hops int) (found Definition) {
	for m.text(i) == "await" || m.text(i) == "new" {
		i++
	}
	next := m.after(i)
	switch text := m.text(i); {
	case hops <= 0:
		return found
	case m.functions[i] != nil, text == "{":
		return Definition{m, i}
	case text == "class":
		return Definition{m, m.end(i, "{")}
	case text == "this":
		found = Definition{m, m.holder(i)}
	case text == "super":
		found = m.base(m.holder(i), hops-1)
	case text == "(" && next > i+2:
		found = m.define(slices.Max(m.split(i)), next, hops-1)
	case m.isImportCall(i):
		found, next = m.imported[m.name(i+2)].Exports(), m.after(i+1)
	case m.kind(i) == word:
		found = m.bound(text, m.lookUp(i), hops-1)
	}
	for ; next < end; next = m.after(next) {
		if next = m.afterAngles(next); m.kind(next) == '.' && m.kind(next+1) == word {
			next++
			found = found.member(m.text(next), hops-1)
		} else if m.kind(next) != '(' {
			break
		} else if f := found.function(); f != nil {
			found = found.in.returned(f, hops/2)
		} else if found.in == nil {
			// A helper from another package, such as Object.freeze, is taken to return what it is given.
			found = m.define(next+1, m.after(next), hops-1)
		}
	}
	return found
}

func (t *tokens) isImportCall(i int) bool {
	return t.kind(i+1) == '(' && t.kind(i+2) == quoted && (t.text(i) == "import" || t.text(i) == "require" || t.text(i) == "__require")
}

func (m *Source) bound(name string, b *binding, hops int) Definition {
	switch {
	case b == nil:
	case b.specifier != "":
		return m.importOf(b.specifier, b.key, hops)
	case b.value != none && b.key != "":
		return m.define(b.value, len(m.list), hops).member(b.key, hops)
	case b.value != none:
		return m.define(b.value, len(m.list), hops)
	default:
		// Bundlers declare a variable at the top, and assign it when its module is first used.
		for _, at := range m.references(name, b) {
			if m.kind(at+1) == '=' {
				return m.define(at+2, len(m.list), hops)
			}
		}
	}
	return Definition{}
}

// returned gives the value of a function's last return statement.
func (m *Source) returned(f *function, hops int) Definition {
	if m.kind(f.body) != '{' {
		return m.define(f.body, f.to, hops)
	}
	for at := f.to - 2; at > f.body; at = min(at, m.opener(at)) - 1 {
		if m.text(at) == "return" {
			return m.define(at+1, f.to, hops)
		}
	}
	return Definition{}
}

// holder returns the braces of the class or object that `this` means at i, or none.
func (m *Source) holder(i int) int {
	for f := m.scopes[i].function; f != nil; f = f.outer.function {
		if f.isMethod && m.text(f.name) != "catch" {
			return m.parent(f.from)
		}
	}
	return none
}

// Properties returns the value of each method and property with a name, in any object of the module.
func (m *Source) Properties(name string) (found []Definition) {
	if strings.Contains(m.Text, name) {
		for _, at := range m.read().words[name] {
			found = append(found, m.property(at, maxHops))
		}
	}
	return found
}

// imports returns the places that refer to a name that is imported, from whichever module.
func (m *Source) imports(name string) (found []int) {
	if !strings.Contains(m.Text, name) {
		return nil
	}
	for alias, b := range m.read().top.names {
		if b.specifier != "" && b.key == name {
			found = append(found, m.references(alias, b)...)
		}
	}
	// A namespace, or the output of a compiler for CommonJS, has it as a property.
	for at := range m.list {
		if m.isProperty(at) && m.text(at) == name {
			found = append(found, at)
		}
	}
	slices.Sort(found)
	return found
}

// FirstArguments returns the first argument of each call of an imported function.
func (m *Source) FirstArguments(name string) (found []Definition) {
	for _, at := range m.imports(name) {
		if m.kind(at+1) == ')' {
			at++
		}
		if bracket := m.afterAngles(at + 1); m.kind(bracket) == '(' {
			found = append(found, m.define(bracket+1, m.after(bracket), maxHops))
		}
	}
	return found
}
