package scan

import (
	"slices"
	"strings"
)

// none stands for no token.
const none = -1

// A scope is a block, a loop or a function, from one token up to another.
type scope struct {
	from, to int
	parent   *scope
	// function is the innermost one that the scope is, or lies in.
	function *function
	names    map[string]*binding
}

// A function has the indexes of its tokens. Its parameters are a bracket or a single word.
type function struct {
	from, to, name, parameters, body int
	isMethod                         bool
	outer                            *scope
}

// A binding is a declared name.
type binding struct {
	at    int
	scope *scope
	// value is where its function, class or initial value starts, or none.
	value int
	// key is the property of that value that a pattern takes, or the export that an import takes from specifier.
	key, specifier string
}

// index finds the module's scopes, functions and declarations, in one pass.
func (m *Source) index() {
	m.top = &scope{to: len(m.list)}
	m.scopes, m.parents = make([]*scope, len(m.list)), make([]int32, len(m.list))
	m.functions, m.targets, m.classes, m.words = map[int]*function{}, map[int]int{}, map[int]int{}, map[string][]int{}
	current, parent, body := m.top, none, none
	for i, token := range m.list {
		for i >= current.to {
			current = current.parent
		}
		if int(token.partner) < i {
			parent = int(m.parents[token.partner])
		}
		// Between a function's parameters and its body is only a type.
		if f := m.functionAt(i); f != nil && (i >= body || token.kind == '(') {
			if f.outer = current; f.name != none && !f.isMethod && m.startsStatement(f.from) {
				current.declare(m.text(f.name), &binding{at: f.name, value: f.from})
			}
			m.functions[f.from], body = f, f.body
			current = &scope{from: i, to: min(f.to, current.to), parent: current, function: f}
			for _, parameter := range m.parameters(f) {
				m.declare(current, parameter, none)
			}
		} else if token.kind == '{' {
			current = &scope{from: i, to: m.after(i), parent: current, function: current.function}
		} else if token.kind == '(' && m.text(i-1) == "for" {
			current = &scope{from: i, to: min(m.statementEnd(m.after(i)), current.to), parent: current, function: current.function}
		}
		m.scopes[i], m.parents[i] = current, int32(parent)
		if int(token.partner) > i {
			parent = i
		}
		if token.kind == word && !m.isProperty(i) {
			m.words[m.text(i)] = append(m.words[m.text(i)], i)
			m.indexKeyword(i, current)
		}
	}
}

func (m *Source) indexKeyword(i int, in *scope) {
	switch m.text(i) {
	case "var":
		for in.parent != nil && in.parent.function == in.function {
			in = in.parent
		}
		fallthrough
	case "const", "let":
		for at := i + 1; strings.IndexByte("w{[", byte(m.kind(at))) >= 0; at++ {
			target, value := at, none
			if at = m.end(at, "=,;)"); m.kind(at) == '=' {
				value, m.targets[at+1] = at+1, target
				at = m.end(value, ",;)")
			}
			if m.declare(in, target, value); m.kind(at) != ',' {
				break
			}
		}
	case "class":
		if body := m.end(i, "{:,;)"); m.kind(body) == '{' {
			if m.classes[body] = i; body > i+1 && m.text(i+1) != "extends" {
				in.declare(m.text(i+1), &binding{at: i + 1, value: i})
			}
		}
	case "import", "export":
		c, isClause := m.clause(i)
		if !isClause {
			return
		}
		if m.text(i) == "export" {
			m.exports = append(m.exports, c)
			return
		}
		for _, it := range c.items {
			in.declare(it.alias, &binding{at: it.at, value: none, key: it.name, specifier: m.name(c.specifier)})
		}
	}
}

func (s *scope) declare(name string, b *binding) {
	if s.names == nil {
		s.names = map[string]*binding{}
	}
	b.scope, s.names[name] = s, b
}

// declare adds the name, or the names in the pattern, at target.
func (m *Source) declare(in *scope, target, value int) {
	if m.kind(target) == word {
		in.declare(m.text(target), &binding{at: target, value: value})
		return
	}
	for _, part := range m.split(target) {
		switch inner := m.patternTarget(part); {
		case m.kind(target) == '{' && m.kind(inner) == word:
			in.declare(m.text(inner), &binding{at: inner, value: value, key: m.name(part)})
		default:
			m.declare(in, inner, none)
		}
	}
}

// patternTarget returns what receives the value in a part of a pattern.
func (t *tokens) patternTarget(part int) int {
	if t.kind(part) == ellipsis {
		return part + 1
	}
	if t.kind(t.after(part)) == ':' {
		return t.after(part) + 1
	}
	return part
}

// split returns where each part in a pair of brackets starts. Unlike parts, it passes over commas in type arguments.
func (t *tokens) split(bracket int) (starts []int) {
	for at := bracket + 1; at < t.after(bracket)-1; at = t.step(at) {
		if at == bracket+1 || t.kind(at-1) == ',' {
			starts = append(starts, at)
		}
	}
	return starts
}

func (t *tokens) parameters(f *function) []int {
	if t.kind(f.parameters) == word {
		return []int{f.parameters}
	}
	starts := t.split(f.parameters)
	for i := range starts {
		for t.kind(starts[i]) == ellipsis || t.kind(starts[i]) == word && t.kind(starts[i]+1) == word {
			starts[i]++
		}
	}
	return slices.DeleteFunc(starts, func(at int) bool { return t.text(at) == "this" })
}

// functionAt returns the function whose parameters start at i, or nil. A catch clause counts as one.
func (t *tokens) functionAt(i int) *function {
	next := t.after(i)
	if k := t.kind(i); k != '(' && (k != word || t.kind(next) != arrow) || strings.IndexByte("a{:", byte(t.kind(next))) < 0 {
		return nil
	}
	f := &function{from: i, name: none, parameters: i}
	if t.typeScript && t.kind(i-1) == '>' {
		for at := i - 2; at >= max(0, i-64); at-- {
			if t.kind(at) == '<' && t.afterAngles(at) == i {
				f.from = at
			}
		}
	}
	head := f.from - 1
	isNamed := t.kind(head) == word && t.text(head) != "async" && !slices.Contains(wordsBeforeOperands, t.text(head)) || t.kind(head) == quoted || t.kind(head) == '*'
	if t.kind(next) == ':' && t.typeScript {
		next = t.afterReturnType(next+1, isNamed)
	}
	switch {
	case t.kind(next) == arrow && t.kind(next+1) == '{':
		f.body, f.to = next+1, t.after(next+1)
	case t.kind(next) == arrow:
		f.body, f.to = next+1, t.end(next+1, ",;)]t")
	case t.kind(next) != '{' || !isNamed || t.isProperty(head) || slices.Contains([]string{"if", "for", "while", "switch", "with"}, t.text(head)):
		return nil
	default:
		f.body, f.to, f.from = next, t.after(next), head
		if t.kind(head) != '*' && t.text(head) != "function" {
			f.name = head
		}
		for t.kind(f.from-1) == '*' || t.text(f.from-1) == "function" {
			f.from--
		}
		f.isMethod = t.text(f.from) != "function"
	}
	if t.text(f.from-1) == "async" {
		f.from--
	}
	return f
}

// afterReturnType returns the body or the arrow that follows the type at i, or none.
func (t *tokens) afterReturnType(i int, isNamed bool) int {
	for at := i; at == i || !t.semicolonImplied(at); at = t.step(at) {
		switch k := t.kind(at); {
		case k == arrow && !isNamed, k == '{' && strings.IndexByte("ws>])}", byte(t.kind(at-1))) >= 0:
			return at
		case strings.IndexByte("wsl.|&<{[(a", byte(k)) < 0:
			return none
		}
	}
	return none
}

func (t *tokens) startsStatement(i int) bool {
	return strings.IndexByte("\x00;{}", byte(t.kind(i-1))) >= 0 || t.text(i-1) == "export" || t.text(i-1) == "default" || t.semicolonImplied(i)
}

// statementEnd returns the index after the block or simple statement at i.
func (t *tokens) statementEnd(i int) int {
	if t.kind(i) == '{' {
		return t.after(i)
	}
	end := t.end(i, ";")
	if t.kind(end) == ';' {
		end++
	}
	return end
}

// lookUp returns the declaration of the name at i, or nil for a global.
func (m *Source) lookUp(i int) *binding {
	for s := m.scopes[i]; s != nil; s = s.parent {
		if b := s.names[m.text(i)]; b != nil {
			return b
		}
	}
	return nil
}

// references returns the places that read or assign a name with this declaration.
func (m *Source) references(name string, b *binding) (found []int) {
	in, all := m.top, m.words[name]
	if b != nil {
		in = b.scope
	}
	first, _ := slices.BinarySearch(all, in.from)
	last, _ := slices.BinarySearch(all, in.to)
	for _, at := range all[first:last] {
		isMethod := m.functions[at] != nil && m.functions[at].isMethod
		if (b == nil || at != b.at) && !m.isKey(at) && !isMethod && m.lookUp(at) == b {
			found = append(found, at)
		}
	}
	return found
}

// isKey reports whether the token stands before the colon of a property.
func (m *Source) isKey(i int) bool {
	return m.kind(i+1) == ':' && m.startsPart(i) && m.kind(m.parent(i)) == '{'
}

func (t *tokens) startsPart(i int) bool {
	return t.kind(i-1) == ',' || t.kind(i-1) == '{' || t.kind(i-1) == '('
}

// parent returns the bracket that a token lies in, or none.
func (m *Source) parent(i int) int { return int(m.parents[i]) }
