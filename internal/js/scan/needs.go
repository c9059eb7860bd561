package scan

import (
	"cmp"
	"slices"
	"strings"
)

// A Need is a place where code throws unless the followed object has the member at Path, since it calls it or reads from it.
type Need struct {
	In   *Source
	Path string
	// Span covers the last name of the path. InPattern is set if that is a key in a destructuring, and Shorthand if it is the variable too.
	Span                 Span
	InPattern, Shorthand bool
	// Next is the name that is read from the member, if any. NextSpan is set if it follows at once, after a dot.
	Next     string
	NextSpan Span
	// Argument is the first one of a call, if it is a string.
	Argument     string
	ArgumentSpan Span
	// Tests must all hold for the code to run.
	Tests []Test
	// Caught is set in a try block that has no other statement.
	Caught bool
	// Mixed is set if the object came by way of something that may hold other values too, such as a parameter.
	Mixed bool
	// Deferred is set for a call of one of the object's own methods that runs only in a callback: see Flow.Defers.
	Deferred bool

	flow *Flow
	at   int
}

// A need is a value that is called, or read from, at a token.
type need struct {
	site Definition
	value
}

func (f *Flow) need(m *Source, at int, v value) {
	if v.wrap == "" && v.test == 0 && !v.optional && v.in != nil {
		f.needs = append(f.needs, need{Definition{m, at}, v})
	}
}

// Needs follows the object from all that the flow was given, and returns the needs by file and place.
// It is not complete if the program is too large to follow to its end.
func (f *Flow) Needs() (needs []Need, complete bool) {
	f.run()
	const callerHops = 2
	deferring := map[Definition]bool{}
	f.rivalsByName = map[string]map[Definition]bool{}
	for _, n := range f.needs {
		if f.Defers != nil && f.Defers(n.path) {
			deferring[Definition{n.in, n.at}] = true
		}
		// What catches the failure of one use is the fallback for that member.
		if in, catch := n.site.in, n.site.in.catchOf(n.site.at); catch != none {
			in.guard(catch, in.after(in.end(catch, "{")), n.value, false)
		}
	}
	for _, n := range f.needs {
		if slices.Contains(f.assigned, n.path) {
			continue
		}
		m, site := n.in, n.site
		found := Need{In: m, Path: n.path, Span: m.span(n.at), Mixed: n.mixed, Caught: site.in.catchOf(site.at) != none, Tests: m.testsAt(n.at, callerHops)}
		if site.in != m || site.at > n.at+2 || site.at < n.at {
			found.Tests = append(found.Tests, site.in.testsAt(site.at, callerHops)...)
		}
		found.Deferred = site.in.kind(site.at) == '(' && (deferring[Definition{m, n.at}] || !strings.Contains(n.path, ".")) && f.isDeferred(site.in, site.at, callerHops, deferring)
		found.flow, found.at = f, n.at
		found.InPattern = m.startsPart(n.at)
		found.Shorthand = found.InPattern && m.kind(n.at+1) != ':'
		if site.in.kind(site.at) != '(' {
			if found.Next = site.in.name(site.at); site == (Definition{m, n.at + 2}) && m.isProperty(n.at) && m.isProperty(site.at) {
				found.NextSpan = m.span(site.at)
			}
		} else if site.in == m && m.kind(site.at+1) == quoted && m.kind(site.at+2) == ',' {
			found.Argument, found.ArgumentSpan = m.name(site.at+1), m.span(site.at+1)
		}
		needs = append(needs, found)
	}
	slices.SortStableFunc(needs, func(a, b Need) int {
		return cmp.Or(strings.Compare(a.In.Path, b.In.Path), a.Span.Start-b.Span.Start, strings.Compare(a.Path, b.Path), strings.Compare(a.Next, b.Next))
	})
	return needs, len(f.queue) == 0
}

// catchOf returns the catch of the try block whose only statement has a token in it, or none.
func (m *Source) catchOf(i int) int {
	for at := m.parent(i); at != none && m.scopes[at].function == m.scopes[i].function; at = m.parent(at) {
		if m.text(at-1) == "try" {
			if m.text(m.after(at)) == "catch" && m.statementEnd(at+1) == m.after(at)-1 {
				return m.after(at)
			}
			break
		}
	}
	return none
}
