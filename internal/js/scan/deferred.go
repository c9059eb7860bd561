package scan

import "slices"

// isDeferred reports whether the token at i runs only in a callback that was handed over for later.
// deferring has the names of the calls that take such callbacks.
func (f *Flow) isDeferred(m *Source, i, hops int, deferring map[Definition]bool) bool {
	for in := m.scopes[i].function; in != nil; in = in.outer.function {
		if f.isHandedOver(m, in.from, deferring) || in.isMethod && slices.Contains(f.Callbacks, m.name(in.name)) {
			return true
		}
		name, isVariable := m.targets[in.from]
		if !isVariable {
			name = in.name
		}
		if hops == 0 || in.isMethod || m.kind(name) != word || m.lookUp(name) == nil {
			continue
		}
		callers := m.callers(m.text(name), m.lookUp(name))
		mayBeEarly := func(caller Definition) bool {
			isCall := caller.in.kind(caller.at+1) == '('
			return (isCall || !f.isHandedOver(caller.in, caller.at, deferring)) && !f.isDeferred(caller.in, caller.at, hops-1, deferring)
		}
		if len(callers) > 0 && !slices.ContainsFunc(callers, mayBeEarly) {
			return true
		}
	}
	return false
}

// isHandedOver reports whether the value at i is an argument of a deferring call, a part of one, or one of Callbacks.
func (f *Flow) isHandedOver(m *Source, i int, deferring map[Definition]bool) bool {
	if m.kind(i-1) == ':' && slices.Contains(f.Callbacks, m.name(i-2)) {
		return true
	}
	at := m.parent(i)
	for m.kind(at) == '{' || m.kind(at) == '[' {
		at = m.parent(at)
	}
	return m.kind(at) == '(' && deferring[Definition{m, at - 1}]
}
