package graph

import (
	"slices"

	"openclaw/internal/js/scan"
)

// A verdict says whether a type has a call signature, for a checker without strict null checks.
type verdict uint8

const (
	undecided verdict = iota
	yes
	no
	// The rest are no as well, but combine differently.
	nullish
	absorbing
	// narrowable is a union that an assignment could narrow to its callable part.
	narrowable
)

func (v verdict) callable() *bool {
	if v == undecided {
		return nil
	}
	return new(v == yes)
}

// maxSteps ends the work on a type that refers to itself.
const maxSteps = 2000

// A judge decides on one export.
type judge struct {
	*Graph
	steps int
}

// A meaning is a type as written in a place, or else the type of a value. The zero meaning is opaque.
type meaning struct {
	place place
	typ   scan.Type
	value *symbol
	// copied is set for the type of another variable, which may have been narrowed on the way.
	copied bool
}

func (j *judge) verdict(m meaning) verdict {
	m = j.expand(m)
	if m.value != nil {
		if m.value.first(scan.Function) != nil {
			return yes
		}
		return no
	}
	var parts []verdict
	for _, part := range m.typ.Parts {
		parts = append(parts, j.verdict(meaning{place: m.place, typ: part}))
	}
	switch m.typ.Form {
	case scan.Signature:
		return yes
	case scan.Inert:
		return no
	case scan.Nullish:
		return nullish
	case scan.Any:
		return absorbing
	case scan.Object:
		if m.typ.HasSignature || slices.Contains(parts, yes) {
			return yes
		}
		return intersection(parts)
	case scan.Intersection:
		return intersection(parts)
	case scan.Union:
		if v := union(parts); v != narrowable || !m.copied {
			return v
		}
	}
	return undecided
}

func intersection(parts []verdict) verdict {
	switch {
	case slices.ContainsFunc(parts, func(v verdict) bool { return v != yes && v != no }):
		return undecided
	case slices.Contains(parts, yes):
		return yes
	}
	return no
}

func union(parts []verdict) verdict {
	parts = slices.DeleteFunc(parts, func(v verdict) bool { return v == nullish })
	switch {
	case len(parts) == 0:
		return nullish
	case len(parts) == 1:
		return parts[0]
	case slices.Contains(parts, absorbing):
		return absorbing
	case !slices.ContainsFunc(parts, func(v verdict) bool { return v != no }):
		return no
	case slices.Contains(parts, no):
		return narrowable
	}
	// Whether two signatures combine depends on their parameters.
	return undecided
}

// expand replaces names by what they stand for, until a structure is left, or a value that is no variable.
func (j *judge) expand(m meaning) meaning {
	for copied := false; j.steps < maxSteps; {
		j.steps++
		switch {
		case m.value != nil && m.value.problem != nil:
			return meaning{}
		case m.value != nil && m.value.first(scan.Variable) != nil:
			m = meaning{place: m.value.place, typ: j.typeOf(m.value.first(scan.Variable))}
		case m.value != nil && m.value.whole != nil && (m.value.whole.problem != nil || m.value.whole.outline.Assigned != nil):
			return meaning{}
		case m.value != nil:
			return m
		case m.typ.Form == scan.Reference:
			m = j.reference(m)
		case m.typ.Form == scan.Instance:
			m = j.instance(m)
		case m.typ.Form == scan.Query:
			m, copied = j.query(m), true
		case m.typ.Form == scan.Index:
			m = j.property(meaning{place: m.place, typ: m.typ.Parts[0]}, m.typ.Path[0])
		default:
			m.copied = copied
			return m
		}
	}
	return meaning{}
}

func (j *judge) typeOf(d *scan.Declaration) scan.Type {
	return j.types.get(d, d.Type)
}

func (j *judge) named(m meaning, path []string) symbol {
	if m.typ.Specifier != "" {
		return j.follow(m.place, scan.Link{Specifier: m.typ.Specifier, Name: scan.Everything, Members: path}, 0)
	}
	return j.follow(m.place, scan.Link{Name: path[0], Members: path[1:]}, 0)
}

func (j *judge) reference(m meaning) meaning {
	target := j.named(m, m.typ.Path)
	if target.undeclared && len(m.typ.Path) == 1 {
		return global(m)
	}
	if alias := target.first(scan.Alias); alias != nil {
		return meaning{place: target.place, typ: j.typeOf(alias)}
	}
	return j.merged(target)
}

// merged returns the type that the interfaces, class or enum of one name declare together.
func (j *judge) merged(target symbol) meaning {
	var parts []scan.Type
	for _, d := range target.declarations {
		switch d.Kind {
		case scan.Interface:
			parts = append(parts, j.typeOf(d))
		case scan.Class, scan.Enum:
			parts = append(parts, scan.Type{Form: scan.Inert})
		}
	}
	switch len(parts) {
	case 0:
		return meaning{}
	case 1:
		return meaning{place: target.place, typ: parts[0]}
	}
	return meaning{place: target.place, typ: scan.Type{Form: scan.Object, Parts: parts}}
}

func (j *judge) instance(m meaning) meaning {
	switch target := j.named(m, m.typ.Path); {
	case target.undeclared && len(m.typ.Path) == 1 && m.typ.Path[0] != "Function":
		return global(m)
	case target.first(scan.Class) != nil:
		return j.merged(target)
	}
	return meaning{}
}

func (j *judge) query(m meaning) meaning {
	var head []string
	if m.typ.Specifier == "" {
		head = m.typ.Path[:1]
	}
	return j.properties(meaning{value: new(j.named(m, head))}, m.typ.Path[len(head):])
}

func (j *judge) properties(m meaning, path []string) meaning {
	for _, name := range path {
		m = j.property(m, name)
	}
	return m
}

func (j *judge) property(owner meaning, name string) meaning {
	owner = j.expand(owner)
	if owner.value == nil {
		return meaning{place: owner.place, typ: owner.typ.Members[name]}
	}
	if member, ok := j.member(*owner.value, name, 1); ok && member.isValue() {
		return meaning{value: &member}
	}
	return meaning{}
}

// global knows the standard library's types that have no call signature, whatever their arguments.
func global(m meaning) meaning {
	switch m.typ.Path[0] {
	case "NonNullable":
		if len(m.typ.Parts) == 1 {
			return meaning{place: m.place, typ: m.typ.Parts[0]}
		}
	case "Array", "ReadonlyArray", "Set", "ReadonlySet", "WeakSet", "Map", "ReadonlyMap", "WeakMap", "WeakRef",
		"Promise", "PromiseLike", "Iterable", "AsyncIterable", "RegExp", "Date", "Error", "Function", "Uint8Array", "ArrayBuffer",
		"Record", "Readonly", "Partial", "Required", "Pick", "Omit":
		return meaning{typ: scan.Type{Form: scan.Inert}}
	}
	return meaning{}
}
