package scan

// Everything is the name of a whole module, as in `import * as x` and `export *`.
const Everything = "*"

// A clause is an import statement, or an export statement that declares nothing.
type clause struct {
	items    []item
	typeOnly bool
	// specifier is the index of the module's name, or 0 if the statement names none.
	specifier int
	end       int
}

// An item is `name as alias`. Everything has an empty alias in a plain `export *`.
type item struct {
	name, alias string
	typeOnly    bool
	// first and at are the indexes of the item and of its name.
	first, at int
	// span is set for an item in braces.
	span Span
}

// clause reads the statement whose `import` or `export` is at i.
func (t *tokens) clause(i int) (c clause, ok bool) {
	importing := t.text(i) == "import"
	i++
	if importing && t.kind(i) == quoted {
		return clause{specifier: i, end: i + 1}, true
	}
	next := t.kind(i + 1)
	if (t.text(i) == "type" || t.text(i) == "defer") && (next == '{' || next == '*' || importing && next == word && t.kind(i+2) != quoted) {
		c.typeOnly = t.text(i) == "type"
		i++
	}
	if importing && t.kind(i) == word {
		c.items = append(c.items, item{name: "default", alias: t.text(i), first: i, at: i})
		if i++; t.kind(i) == ',' {
			i++
		}
	}
	isList := t.kind(i) == '{'
	switch {
	case isList:
		c.items = t.items(c.items, i)
		i = t.after(i)
	case t.kind(i) == '*' && t.text(i+1) == "as":
		c.items = append(c.items, item{name: Everything, alias: t.name(i + 2), first: i, at: i})
		i += 3
	case t.kind(i) == '*':
		c.items = append(c.items, item{name: Everything, first: i, at: i})
		i++
	}
	if t.text(i) == "from" && t.kind(i+1) == quoted {
		c.specifier, c.end = i+1, i+2
		return c, true
	}
	c.end = i
	return c, isList && !importing
}

func (t *tokens) items(list []item, brace int) []item {
	for first, end := range t.parts(brace) {
		it := item{first: first, at: first, span: Span{t.offset(first), int(t.list[end-1].end)}}
		// One or three words are `name` and `name as alias`, even when the name is `type`.
		if (end-first)%2 == 0 {
			it.typeOnly = true
			it.at++
		}
		it.name, it.alias = t.name(it.at), t.name(end-1)
		list = append(list, it)
	}
	return list
}

// parts yields the bounds of each comma-separated part inside a pair of brackets.
func (t *tokens) parts(bracket int) func(yield func(from, to int) bool) {
	return func(yield func(from, to int) bool) {
		closer := t.after(bracket) - 1
		for from, at := bracket+1, bracket+1; at <= closer; at = t.after(at) {
			if at == closer || t.kind(at) == ',' {
				if at > from && !yield(from, at) {
					return
				}
				from = at + 1
			}
		}
	}
}
