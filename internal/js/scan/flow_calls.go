package scan

import "slices"

// An argument is a value that a function is given.
type argument struct {
	function *function
	index    int
	value    value
}

// A call is followed once for all sites that pass the same argument. What it returns of that argument goes to those sites alone.
type call struct {
	function *function
	sites    []step
	results  []value
}

// passArgument gives a value to the function that these brackets call, as the argument that starts at from.
func (f *Flow) passArgument(m *Source, brackets, from int, v value) {
	end, arguments := m.calleeEnd(brackets), m.split(brackets)
	index, site := slices.Index(arguments, from), step{m, m.chainStart(end - 1), m.after(brackets), v.mix()}
	if index >= 0 && index+1 < len(arguments) {
		f.testByName(m, site.from, site.to, arguments[index+1], v)
	}
	callee, method := m.define(site.from, end, maxHops), ""
	if m.isProperty(end - 1) {
		method = m.text(end - 1)
	}
	switch {
	case method == "assign" && m.text(end-3) == "Object":
		if f.give(m, site.from, site.to, site.value); index > 0 {
			f.assign(m, arguments[1]-2, site.value)
		}
	case method == "call" && callee.in == nil:
		f.pass(m.define(site.from, end-2, maxHops), index-1, site)
	case method == "bind" && callee.in == nil:
		f.pass(m.define(site.from, end-2, maxHops), index-1, step{value: site.value})
	default:
		f.pass(callee, index, site)
	}
}

// pass gives a function the value of the call at site as an argument.
func (f *Flow) pass(callee Definition, index int, site step) {
	if callee.function() == nil {
		callee = callee.Member("constructor")
	}
	function, m, v := callee.function(), callee.in, site.value
	if function == nil || index < 0 || index >= len(m.parameters(function)) {
		return
	}
	v.call = nil
	key := argument{function, index, v}
	if f.calls == nil {
		f.calls = map[argument]*call{}
	}
	if f.calls[key] == nil {
		f.calls[key] = &call{function: function}
	}
	if v.call = f.calls[key]; site.in != nil {
		v.call.sites = append(v.call.sites, site)
		for _, result := range v.call.results {
			f.answer(site, result)
		}
	}
	parameter := m.parameters(function)[index]
	if m.kind(parameter-1) == word && function.isMethod {
		// TypeScript makes a field of a parameter with a modifier.
		f.hold(m, m.parent(function.from), v.wrapped(m.text(parameter)))
	}
	if m.kind(parameter-1) != ellipsis {
		f.bind(m, parameter, v)
	}
}

func (f *Flow) answer(site step, result value) {
	result.call = site.call
	f.give(site.in, site.from, site.to, result)
}

// result notes that a function returns a value.
func (f *Flow) result(m *Source, function *function, v value) {
	switch {
	case function == nil:
	case v.call != nil && v.call.function == function:
		v.call.results = append(v.call.results, v)
		for _, site := range v.call.sites {
			f.answer(site, v)
		}
	case function.isMethod && m.text(function.name) == "catch":
		f.result(m, function.outer.function, v)
	case function.isMethod && m.text(function.name-1) == "get":
		f.hold(m, m.parent(function.from), v.wrapped(m.name(function.name)))
	case function.isMethod:
		f.hold(m, m.parent(function.from), v.wrapped(called).wrapped(m.name(function.name)))
	case function.name != none && m.startsStatement(function.from):
		if f.bind(m, function.name, v.wrapped(called)); m.text(function.from-1) == "default" {
			f.publish(m, v.wrapped(called).wrapped("default"))
		}
	default:
		f.give(m, function.from, function.to, v.wrapped(called))
	}
}

// calleeEnd returns the index after the function that a bracket calls, or none if the bracket only groups.
func (t *tokens) calleeEnd(bracket int) int {
	if t.text(bracket-1) == "?." {
		return bracket - 1
	}
	if k := t.kind(bracket - 1); k == ']' || k == ')' && t.endsOperand(bracket-1) || k == word && t.endsOperand(bracket-1) {
		return bracket
	}
	for at := bracket - 2; t.kind(bracket-1) == '>' && at > max(0, bracket-64); at-- {
		if t.afterAngles(at) == bracket {
			return at
		}
	}
	return none
}

// chainStart returns the first token of the chain of members and calls that ends at i.
func (t *tokens) chainStart(i int) int {
	for {
		switch i = t.opener(i); {
		case t.isProperty(i) && i >= 2:
			i -= 2
		case t.kind(i) == '(' && t.calleeEnd(i) == i:
			i--
		default:
			return i
		}
	}
}
