package scan

import "slices"

// Form is as much of a type's syntax as bears on whether its values can be called.
type Form uint8

// The forms of a type.
const (
	// Opaque takes a type checker.
	Opaque Form = iota
	// Inert has no call signature: a primitive, an array, a mapped type or a constructor.
	Inert
	// Nullish vanishes from a union.
	Nullish
	// Any absorbs what it is combined with.
	Any
	Signature
	// Object has Members, and for an interface the types that it extends as Parts.
	Object
	Union
	Intersection
	// Reference names a type by Path, from the module Specifier if there is one. Parts holds its first argument.
	Reference
	// Query is the type of the value at Path, from the module Specifier if there is one.
	Query
	// Instance is what `new` makes of the value at Path.
	Instance
	// Index is the member Path[0] of Parts[0].
	Index
)

// A Type is the outline of a type, written or plain from an initializer.
type Type struct {
	Form      Form
	Specifier string
	Path      []string
	Parts     []Type
	Members   map[string]Type
	// HasSignature is set for an Object with a call signature of its own.
	HasSignature bool
}

// Type reads the type of a variable, or the one that an alias or interface declares. Few are ever needed,
// so the outline keeps only their text.
func (d *Declaration) Type() Type {
	file := ".js"
	if d.typeScript {
		file = ".ts"
	}
	t, err := new(Scanner).lex(file, d.text)
	if err != nil {
		return Type{}
	}
	r := typeReader{tokens: t}
	i, end := t.afterAngles(0), len(t.list)
	for at := 1; at < i; at = t.step(at) {
		if t.kind(at) == word && (t.kind(at-1) == ',' || slices.Contains([]string{"<", "in", "out", "const"}, t.text(at-1))) {
			r.parameters = append(r.parameters, t.text(at))
		}
	}
	if t.kind(i) == '!' {
		i++
	}
	switch {
	case d.Kind == Interface && t.kind(end-1) == '}':
		object := r.object(t.opener(end - 1))
		if t.text(i) == "extends" {
			object.Parts = r.split(i+1, t.opener(end-1), ',')
		}
		return object
	case d.Kind == Alias:
		return r.read(i+1, end)
	case t.kind(i) == ':':
		return r.read(i+1, t.end(i+1, "="))
	case t.kind(i) == '=':
		return r.expression(i+1, end)
	}
	return Type{}
}

type typeReader struct {
	*tokens
	// parameters are the declaration's type parameters, which could stand for anything.
	parameters []string
	depth      int
}

func (r typeReader) read(from, to int) Type {
	if r.kind(from) == '|' || r.kind(from) == '&' {
		from++
	}
	r.depth++
	switch {
	case from >= to || r.depth > maxNesting:
		return Type{}
	case r.kind(from) == '<', r.kind(from) == '(' && r.kind(r.after(from)) == arrow:
		return Type{Form: Signature}
	case r.text(from) == "new", r.text(from) == "abstract":
		return Type{Form: Inert}
	case r.find(from, to, "extends") < to:
		return Type{}
	case r.find(from, to, "|") < to:
		return Type{Form: Union, Parts: r.split(from, to, '|')}
	case r.find(from, to, "&") < to:
		return Type{Form: Intersection, Parts: r.split(from, to, '&')}
	case r.text(from) == "readonly", r.text(from) == "unique":
		return Type{Form: Inert}
	case r.kind(to-1) == ']' && r.opener(to-1) > from:
		return r.indexed(from, r.opener(to-1), to)
	}
	return r.primary(from, to)
}

// find returns the index of a token outside any brackets, or to.
func (r typeReader) find(from, to int, text string) int {
	for i := from; i < to; i = r.step(i) {
		if r.text(i) == text && !r.isProperty(i) {
			return i
		}
	}
	return to
}

func (r typeReader) split(from, to int, separator kind) (parts []Type) {
	for from < to {
		end := r.find(from, to, string(rune(separator)))
		parts = append(parts, r.read(from, end))
		from = end + 1
	}
	return parts
}

func (r typeReader) indexed(from, bracket, to int) Type {
	switch {
	case bracket == to-2:
		return Type{Form: Inert}
	case bracket == to-3 && r.kind(bracket+1) == quoted:
		return Type{Form: Index, Parts: []Type{r.read(from, bracket)}, Path: []string{r.name(bracket + 1)}}
	}
	return Type{}
}

func (r typeReader) primary(from, to int) Type {
	switch r.kind(from) {
	case '(':
		return r.read(from+1, r.after(from)-1)
	case '{':
		return r.object(from)
	case '[', '-', quoted, plainTemplate, templateOpen, literal:
		return Type{Form: Inert}
	}
	switch r.text(from) {
	case "string", "number", "boolean", "bigint", "symbol", "object", "unknown", "void", "true", "false":
		return Type{Form: Inert}
	case "null", "undefined", "never":
		return Type{Form: Nullish}
	case "any":
		return Type{Form: Any}
	case "typeof":
		return r.named(Query, from+1, to)
	}
	if slices.Contains(r.parameters, r.text(from)) {
		return Type{}
	}
	return r.named(Reference, from, to)
}

func (r typeReader) named(form Form, i, to int) Type {
	named := Type{Form: form}
	if r.text(i) == "import" && r.kind(i+2) == quoted {
		named.Specifier = r.name(i + 2)
		if i = r.after(i + 1); i == to {
			return named
		}
		i++
	}
	named.Path, i = r.path(i)
	if len(named.Path) == 0 || r.afterAngles(i) != to {
		return Type{}
	}
	if i < to {
		named.Parts = []Type{r.read(i+1, r.find(i+1, to-1, ","))}
	}
	return named
}

func (r typeReader) object(brace int) Type {
	object := Type{Form: Object, Members: map[string]Type{}}
	for i, closer := brace+1, r.after(brace)-1; i < closer; {
		end := r.memberEnd(i)
		if r.text(i) == "readonly" && (r.kind(i+1) == word || r.kind(i+1) == quoted) {
			i++
		}
		next := i + 1
		if r.kind(next) == '?' {
			next++
		}
		switch {
		case r.kind(i) == '(' || r.kind(i) == '<':
			object.HasSignature = true
		case r.kind(i) != word && r.kind(i) != quoted:
		case r.kind(next) == ':':
			object.Members[r.name(i)] = r.read(next+1, end)
		case r.text(i) != "new" && (r.kind(next) == '(' || r.kind(next) == '<'):
			object.Members[r.name(i)] = Type{Form: Signature}
		}
		if i = end; r.kind(i) == ';' || r.kind(i) == ',' {
			i++
		}
	}
	return object
}

// memberEnd also knows that, with no semicolons, a bracket at the start of a line starts a member.
func (r typeReader) memberEnd(from int) int {
	for i := from; ; i = r.step(i) {
		switch k := r.kind(i); {
		case k == ';' || k == ',' || k == '}' || k == outside:
			return i
		case i == from || !r.startsLine(i):
		case k == '(' || k == '<' || k == '[':
			before := r.kind(i - 1)
			if before == word && !slices.Contains(leadingWords, r.text(i-1)) ||
				slices.Contains([]kind{quoted, literal, plainTemplate, templateClose, ')', ']', '}', '>'}, before) {
				return i
			}
		case r.semicolonImplied(i):
			return i
		}
	}
}
