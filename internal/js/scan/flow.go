package scan

import (
	"slices"
	"strings"
)

// These limits keep the work in proportion on large bundles.
const (
	maxSteps    = 200_000
	maxWrapping = 4
)

// A Flow follows one object through a program, whatever the order in which its code runs, and finds the members that the code needs.
type Flow struct {
	// Objects are the paths whose members are followed, besides the object's own. Ignore are members that are not.
	Objects map[string]bool
	Ignore  []string
	// Defers, if set, picks the methods that keep the functions they are given for later. Functions named in Callbacks are always such.
	Defers    func(path string) bool
	Callbacks []string
	// Varies, if set, picks the members that the object has only at times.
	Varies func(path string) bool

	queue []step
	seen  map[step]bool
	calls map[argument]*call
	needs []need
	// assigned are the paths that the program sets itself.
	assigned []string
	// rivals is set in a flow that follows the program's own functions, and gets the places that read one.
	rivals map[Definition]bool
	// rivalsByName keeps what those flows found.
	rivalsByName map[string]map[Definition]bool
}

func (f *Flow) varies(path string) bool { return f.Varies != nil && f.Varies(path) }

// A value is the member of the followed object at path, or something that leads to it.
type value struct {
	// wrap lists what must be done to get at the member, each step followed by a space: a property's name, or "()" for a call.
	wrap, path string
	// The last name of the path was read at this token.
	in *Source
	at int
	// test is set for a boolean: 1 if it is true when the member exists, and -1 for the opposite.
	test int8
	// optional is set once the code has given a fallback for it, and mixed once it has been where other values may be too.
	optional, mixed bool
	// call is the one whose argument it came from, while it stays in that function.
	call *call
}

const called = "()"

func (v value) wrapped(name string) value {
	v.wrap = name + " " + v.wrap
	return v
}

func (v value) mix() value {
	v.mixed = true
	return v
}

// A step says that the tokens from one index up to another give a value. If to is none, the variable declared at from has it.
type step struct {
	in       *Source
	from, to int
	value
}

// Pass gives a function the member at path as its first argument, or the object that has it under some keys.
func (f *Flow) Pass(function Definition, path string, keys ...string) {
	f.pass(function, 0, step{value: seed(path, keys)})
}

// Import says that an imported name leads to the member at path, through some keys and calls, which are written "()".
func (f *Flow) Import(m *Source, name, path string, keys ...string) {
	for _, at := range m.imports(name) {
		f.give(m, m.chainStart(at), at+1, seed(path, keys))
	}
}

// Typed says that the variables and parameters of an imported type hold the member at path.
func (f *Flow) Typed(m *Source, name, path string) {
	if !IsTypeScript(m.Path) {
		return
	}
	for _, at := range m.imports(name) {
		target := at - 2
		if m.kind(target) == '?' {
			target--
		}
		isPlain := m.kind(at-1) == ':' && strings.IndexByte("[.&", byte(m.kind(at+1))) < 0
		if isPlain && m.kind(target) == word && m.lookUp(target) != nil && m.lookUp(target).at == target {
			f.bind(m, target, seed(path, nil).mix())
		}
	}
}

func seed(path string, keys []string) value {
	v := value{path: path, mixed: keys != nil}
	for _, key := range slices.Backward(keys) {
		v = v.wrapped(key)
	}
	return v
}

func (f *Flow) give(m *Source, from, to int, v value) {
	// Of a rival, only what holds it matters.
	if f.rivals != nil && v.wrap == "" {
		return
	}
	if s := (step{m, from, to, v}); !f.seen[s] && strings.Count(v.wrap, " ") <= maxWrapping {
		if f.seen == nil {
			f.seen = map[step]bool{}
		}
		f.seen[s], f.queue = true, append(f.queue, s)
	}
}

func (f *Flow) run() {
	for ; len(f.queue) > 0 && len(f.seen) < maxSteps; f.queue = f.queue[1:] {
		if s := f.queue[0]; s.to == none {
			f.spread(s.in, s.in.text(s.from), s.in.lookUp(s.from), s.value)
		} else {
			f.follow(s.in, s.from, s.to, s.value)
		}
	}
}

// follow looks at what the code around an expression does with its value.
func (f *Flow) follow(m *Source, from, to int, v value) {
	isOptional, next := m.text(to) == "?.", to
	if isOptional && m.kind(to+1) != word {
		next++
	}
	switch bracket := m.afterAngles(next); {
	case m.kind(next) == '.' && m.kind(next+1) == word:
		f.read(m, from, next+1, next+2, v, isOptional)
	case m.kind(next) == '[' && m.kind(next+1) == quoted && m.kind(next+2) == ']':
		f.read(m, from, next+1, next+3, v, isOptional)
	case m.kind(bracket) == '(':
		if !isOptional {
			f.need(m, bracket, v)
		} else if m.text(m.after(bracket)) == "??" || m.text(m.after(bracket)) == "||" {
			m.guard(m.after(bracket), m.end(m.after(bracket), operandEnds), v, false)
		}
		if rest, isFunction := strings.CutPrefix(v.wrap, called+" "); isFunction {
			if v.wrap = rest; m.text(from-1) == "new" {
				from--
			}
			f.give(m, from, m.after(bracket), v)
		}
	case m.kind(to) == '!' && !m.startsLine(to):
		f.give(m, from, to+1, v)
	case m.typeScript && (m.text(to) == "as" || m.text(to) == "satisfies"):
		f.give(m, from, m.end(to+1, ",;)]"), v)
	case m.text(from-1) == "await":
		f.give(m, from-1, to, v)
	case m.isAssignment(to):
		if v.wrap == "" && m.isProperty(to-1) {
			f.assigned = append(f.assigned, v.path)
		}
	case f.followTest(m, from, to, v):
	case strings.IndexByte(",;:)]}", byte(m.kind(to))) >= 0 || m.startsLine(to):
		f.deliver(m, from, to, v)
	}
}

func (t *tokens) isAssignment(i int) bool {
	return t.kind(i) == '=' && t.kind(i-1) != '>' || t.text(i) == "??=" || t.text(i) == "||="
}

func (f *Flow) read(m *Source, from, name, to int, v value, isOptional bool) {
	if isInType := m.text(from-1) == "typeof" && m.kind(from-2) == '<'; !isOptional && !isInType {
		f.need(m, name, v)
	}
	if m.name(name) == "hasOwnProperty" && m.kind(to) == '(' {
		f.testByName(m, from, m.after(to), to+1, v)
	} else if member, ok := f.member(m, name, v); ok {
		f.give(m, from, to, member)
	} else if isOptional && v.wrap == "" {
		f.give(m, from, to, v.tested(true))
	}
}

// member returns what a value has under the name at a token.
func (f *Flow) member(m *Source, name int, v value) (_ value, ok bool) {
	if v.wrap != "" {
		if v.wrap, ok = strings.CutPrefix(v.wrap, m.name(name)+" "); ok && v.wrap == "" && f.rivals != nil {
			f.rivals[Definition{m, name}] = true
			return v, false
		}
		return v, ok
	}
	ok = v.test == 0 && (v.path == "" || f.Objects[v.path])
	v.path, v.in, v.at, v.optional = strings.TrimPrefix(v.path+"."+m.name(name), "."), m, name, false
	return v, ok && !slices.Contains(f.Ignore, v.path)
}

// deliver hands a whole expression to whatever stands before it.
func (f *Flow) deliver(m *Source, from, to int, v value) {
	parent, before := m.parent(from), m.text(from-1)
	switch target, isDeclared := m.targets[from]; {
	case isDeclared:
		f.bind(m, target, v)
	case m.isAssignment(from - 1):
		f.assign(m, from-2, v.mix())
	case before == "return" || before == "=>":
		f.result(m, m.scopes[from].function, v.mix())
	case before == "default":
		f.publish(m, v.wrapped(before))
	case before == ":" && m.isKey(from-2):
		f.hold(m, parent, v.wrapped(m.name(from-2)))
	case slices.Contains([]string{"?", ":", "&&", "||", "??"}, before):
		f.give(m, m.expressionStart(from), m.end(to, ",;)]"), v.mix())
	case m.kind(parent) == '{' && before == "...":
		f.hold(m, parent, v.mix())
	case !m.startsPart(from):
	case m.kind(parent) == '{' && to == from+1:
		f.hold(m, parent, v.wrapped(m.text(from)))
	case m.kind(parent) != '(':
	case m.text(parent-1) == "if" || m.text(parent-1) == "while":
		m.guardBranches(parent, v)
	case m.text(parent-1) == "switch":
		m.guardCases(parent, v)
	case m.text(parent-1) == "Boolean":
		f.give(m, parent-1, m.after(parent), v.tested(true))
	case m.calleeEnd(parent) != none:
		f.passArgument(m, parent, from, v)
	case m.kind(to) == ')':
		f.give(m, parent, to+1, v)
	}
}

// expressionStart returns the first token of the conditional or logical expression that has an operand at i.
func (m *Source) expressionStart(i int) int {
	for i-1 > m.parent(i) && !m.semicolonImplied(i) {
		if slices.Contains([]string{",", ";", "=>", "return", "..."}, m.text(i-1)) || m.isAssignment(i-1) || m.isKey(i-2) {
			break
		}
		i = m.opener(i - 1)
	}
	return i
}

// bind gives a value to the variable or the pattern at target.
func (f *Flow) bind(m *Source, target int, v value) {
	if m.kind(target) == word {
		if b := m.lookUp(target); b != nil {
			target = b.at
		}
		f.give(m, target, none, v)
	}
	if m.kind(target) != '{' {
		return
	}
	for _, part := range m.split(target) {
		inner := m.patternTarget(part)
		if m.kind(part) == ellipsis {
			f.bind(m, inner, v.mix())
		} else if member, ok := f.member(m, part, v); ok && m.kind(part) != '[' {
			f.need(m, part, v)
			member.optional = member.optional || m.kind(m.after(inner)) == '='
			f.bind(m, inner, member)
		}
	}
}

// spread gives a variable's value to each place that reads it.
func (f *Flow) spread(m *Source, name string, b *binding, v value) {
	if v.call != nil && (b == nil || b.scope.function == nil) {
		v.call = nil
	}
	references := m.references(name, b)
	if slices.ContainsFunc(references, func(at int) bool { return m.isAssignment(at + 1) }) {
		v = v.mix()
	}
	for _, at := range references {
		f.give(m, at, at+1, v)
	}
	if b == nil || b.scope != m.top {
		return
	}
	if m.isExported(b) {
		f.publish(m, v.wrapped(name))
	}
	for _, c := range m.exports {
		for _, it := range c.items {
			if c.specifier == 0 && it.name == name {
				f.publish(m, v.wrapped(it.alias))
			}
		}
	}
}

func (m *Source) isExported(b *binding) bool {
	at := b.at
	if m.kind(m.parent(at)) == '{' {
		at = m.parent(at)
	}
	return m.text(at-2) == "export" || m.text(at-3) == "export" && m.text(at-2) == "async"
}

// assign gives a value to the variable, property or pattern that ends at last.
func (f *Flow) assign(m *Source, last int, v value) {
	for ; m.kind(last) == word && m.isProperty(last); last -= 2 {
		if m.text(last) == "exports" && m.text(last-2) == "module" {
			break
		}
		v = v.wrapped(m.text(last))
	}
	if m.kind(last) == outside {
		return
	}
	switch _, isField := m.classes[m.parent(last)]; {
	case isField:
		f.hold(m, m.parent(last), v.wrapped(m.text(last)))
	case m.text(last) == "exports":
		f.publish(m, v)
	case m.text(last) == "this":
		f.hold(m, m.holder(last), v)
	default:
		f.bind(m, m.opener(last), v)
	}
}
