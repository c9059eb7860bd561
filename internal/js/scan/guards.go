package scan

import (
	"slices"
	"strings"
)

// A Test is a condition on which code runs: that the member at Path exists, or that it does not.
type Test struct {
	Path   string
	Exists bool
}

// A guard puts the tokens from one index up to another behind a test.
type guard struct {
	from, to int
	Test
}

// operandEnds end a run of logical operators.
const operandEnds = "?:,;)]t"

// tested returns the boolean that says whether v is truthy, or whether it is not.
func (v value) tested(truthy bool) value {
	if v.test == 0 {
		v.test = 1
	}
	if !truthy {
		v.test = -v.test
	}
	return v
}

// guard notes that some tokens run only if v is truthy, or only if it is not.
func (m *Source) guard(from, to int, v value, truthy bool) {
	if v.wrap == "" {
		m.guards = append(m.guards, guard{from, to, Test{v.path, v.tested(truthy).test > 0}})
	}
}

// followTest reports whether the expression is an operand of a test. A condition of several parts counts as each of them.
func (f *Flow) followTest(m *Source, from, to int, v value) bool {
	switch before, next := m.text(from-1), m.text(to); {
	case before == "!":
		f.give(m, from-1, to, v.tested(false))
	case before == "typeof":
		f.give(m, from-1, to, v.tested(true))
	case before == "in" && m.kind(from-2) == quoted:
		if member, ok := f.member(m, from-2, v); ok {
			f.give(m, from-2, to, member.tested(true))
		}
	case isEquality(next):
		end := to + 2
		if m.text(to+1) == "void" {
			end++
		}
		f.give(m, from, end, v.tested((next[0] == '=') != isNothing(m.name(to+1))))
	case isEquality(before) && from >= 2:
		f.give(m, from-2, to, v.tested((before[0] == '=') != isNothing(m.name(from-2))))
	case next == "instanceof":
		f.give(m, from, to+2, v.tested(true))
	case next == "&&":
		m.guard(to, m.end(to, operandEnds), v, true)
		f.give(m, from, m.end(to, operandEnds), v.tested(true))
	case next == "||" || next == "??":
		m.guard(to, m.end(to, operandEnds), v, false)
		v.optional = true
		f.give(m, from, m.end(to, operandEnds), v.mix())
	case next == "?":
		colon := m.end(to+1, operandEnds)
		for depth := 0; m.kind(colon) == '?' || m.kind(colon) == ':' && depth > 0; colon = m.end(colon+1, operandEnds) {
			if depth--; m.kind(colon) == '?' {
				depth += 2
			}
		}
		m.guard(to, colon, v, true)
		m.guard(colon, m.end(colon, ",;)]t"), v, false)
	default:
		return false
	}
	return true
}

// testByName takes a call for a test if it is given an object, and a string that names a member that varies.
func (f *Flow) testByName(m *Source, from, to, name int, v value) {
	if m.kind(name) != quoted || v.wrap != "" {
		return
	}
	if member, ok := f.member(m, name, v); ok && f.varies(member.path) {
		f.give(m, from, to, member.tested(true))
	}
}

// guardCases guards the clauses of a switch over a member's type, and what follows one that returns or throws.
func (m *Source) guardCases(subject int, v value) {
	body := m.after(subject)
	var labels []int
	// exists says of each label that tells whether the member is there in its clause.
	exists, inDefault := map[int]bool{}, true
	for at := body + 1; at < m.after(body); at = m.after(at) {
		if m.text(at) != "case" && m.text(at) != "default" || m.isProperty(at) {
			continue
		}
		if labels = append(labels, at); m.kind(at+1) == quoted && slices.Contains([]string{"function", "object", "undefined"}, m.name(at+1)) {
			exists[at] = m.name(at+1) != "undefined"
			inDefault = inDefault && !exists[at]
		}
	}
	for n, label := range labels {
		there, tells := exists[label]
		if m.text(label) == "default" {
			there, tells = inDefault, len(exists) > 0
		}
		if !tells {
			continue
		}
		end := m.after(body)
		if n+1 < len(labels) {
			end = labels[n+1]
		}
		m.guard(label, end, v, there)
		if m.hasStatement(m.end(label, ":")+1, end, "return", "throw") {
			m.guard(m.after(body), m.blockEnd(subject), v, !there)
		}
	}
}

func isEquality(operator string) bool {
	return operator == "==" || operator == "===" || operator == "!=" || operator == "!=="
}

func isNothing(text string) bool {
	return text == "undefined" || text == "null" || text == "void" || text == "false"
}

// guardBranches guards the branches of an if statement, and what follows a branch that leaves.
func (m *Source) guardBranches(condition int, v value) {
	first := m.after(condition)
	end, blockEnd := m.statementEnd(first), m.blockEnd(condition)
	m.guard(first, end, v, true)
	if m.leaves(first, end) {
		m.guard(end, blockEnd, v, false)
	}
	for m.text(end) == "else" {
		start := end + 1
		if m.text(start) == "if" {
			start = m.after(start + 1)
		}
		m.guard(end, m.statementEnd(start), v, false)
		if end = m.statementEnd(start); m.leaves(start, end) {
			m.guard(end, blockEnd, v, true)
		}
	}
}

// blockEnd returns the index after the block or the module that a token lies in.
func (m *Source) blockEnd(i int) int {
	if parent := m.parent(i); parent != none {
		return m.after(parent)
	}
	return len(m.list)
}

func (t *tokens) leaves(from, to int) bool {
	return t.hasStatement(from, to, "return", "throw", "continue", "break")
}

func (t *tokens) hasStatement(from, to int, keywords ...string) bool {
	if t.kind(from) == '{' {
		from++
	}
	for at := from; at < to; at = t.after(at) {
		if slices.Contains(keywords, t.text(at)) && (at == from || t.startsStatement(at)) {
			return true
		}
	}
	return false
}

// testsAt returns the tests that a token is behind, with those that every use of its function is behind.
func (m *Source) testsAt(i, hops int) (tests []Test) {
	for _, g := range m.guards {
		if g.from <= i && i < g.to {
			tests = append(tests, g.Test)
		}
	}
	for f := m.scopes[i].function; f != nil && hops > 0; f = f.outer.function {
		name, isVariable := m.targets[f.from]
		if !isVariable {
			name = f.name
		}
		if f.isMethod || m.kind(name) != word || m.lookUp(name) == nil {
			continue
		}
		var shared []Test
		for n, caller := range m.callers(m.text(name), m.lookUp(name)) {
			theirs := caller.in.testsAt(caller.at, hops-1)
			if n == 0 {
				shared = theirs
			}
			if shared = slices.DeleteFunc(shared, func(test Test) bool { return !slices.Contains(theirs, test) }); len(shared) == 0 {
				break
			}
		}
		tests = append(tests, shared...)
	}
	return tests
}

// callers returns the references to a function, here and in the modules that import it by its name.
func (m *Source) callers(name string, b *binding) (found []Definition) {
	add := func(in *Source, places []int) {
		for _, at := range places {
			if parent := in.parent(at); in.text(parent-1) != "export" && in.text(parent-1) != "import" {
				found = append(found, Definition{in, at})
			}
		}
	}
	add(m, m.references(name, b))
	for _, importer := range m.importers {
		if b.scope == m.top && strings.Contains(importer.Text, name) && importer.read().top.names[name] != nil {
			add(importer, importer.references(name, importer.top.names[name]))
		}
	}
	return found
}
