package scan

import "slices"

// ImportKind says how a module is asked for.
type ImportKind string

// The kinds of import.
const (
	Static   ImportKind = "static"
	Dynamic  ImportKind = "dynamic"
	Require  ImportKind = "require"
	ReExport ImportKind = "re-export"
)

// A Span is a range of byte offsets in a file's text.
type Span struct{ Start, End int }

// An Import is one place at which a file asks for a module.
type Import struct {
	Kind      ImportKind
	Specifier string
	// Start is the offset of the keyword of an import or export statement.
	Start int
	// Span covers the specifier without its quotes, or the whole argument of a computed one.
	Span Span
	// Computed is set when the argument is no literal. Specifier is then the literal text that it starts with, if any.
	Computed bool
	// TypeOnly is set when the import as a whole is marked as, or stands in, a type.
	TypeOnly bool
	// Whole is set when the module is taken as one value, so that Names may not be all that is used.
	Whole bool
	// Guarded is set for a call whose failure the code expects: in a try block with a catch, or followed by .catch.
	Guarded bool
	Names   []ImportedName
}

// An ImportedName is an export that a file uses, by the name that the module gives it.
type ImportedName struct {
	Name string
	Span Span
	// Item covers the name with its `type` and its `as`, if it stands in the braces of a statement.
	Item     Span
	TypeOnly bool
	// Member is set for `binding.name`, which is matched by spelling alone and may only probe for the name.
	Member bool
}

// Imports returns a file's imports in their order. The file's name selects the syntax. A failure is a diagnostic.
func (s *Scanner) Imports(file, source string) ([]Import, error) {
	t, err := s.lex(file, source)
	if err != nil {
		return nil, err
	}
	var imports []Import
	for i := range t.list {
		if t.kind(i) != word || t.isProperty(i) {
			continue
		}
		// Bundlers rename require in their ES module output.
		switch text := t.text(i); {
		case t.kind(i+1) == '(' && (text == "import" || text == "require" || text == "__require"):
			if t.isCall(i) {
				imports = append(imports, t.called(i))
			}
		case text == "import" || text == "export":
			if c, ok := t.clause(i); ok && c.specifier != 0 {
				imports = append(imports, t.declared(c, i))
			}
		}
	}
	if IsDeclarationFile(file) {
		for i := range imports {
			imports[i].TypeOnly = true
		}
	}
	return imports, nil
}

// isCall tells a call from the definition of a function or method of the same name.
func (t *tokens) isCall(i int) bool {
	next := t.after(i + 1)
	defines := t.kind(next) == '{' && !t.startsLine(next) || t.kind(i+2) == word && (t.kind(i+3) == ':' || t.kind(i+3) == '?' && t.kind(i+4) == ':')
	return !defines && t.kind(i+2) != ')' && t.text(i-1) != "function"
}

func (t *tokens) isGuarded(call int) bool {
	for next := t.after(call + 1); t.kind(next) == '.' && t.kind(next+2) == '('; next = t.after(next + 2) {
		if t.text(next+1) == "catch" {
			return true
		}
	}
	// Going back, whole pairs of brackets are skipped, so an opening one is met only if it encloses the call.
	for i := call - 1; i > 0; i = min(i, t.opener(i)) - 1 {
		if t.kind(i) == '{' && t.text(i-1) == "try" && t.text(t.after(i)) == "catch" {
			return true
		}
	}
	return false
}

func (t *tokens) span(i int) Span {
	span := Span{int(t.list[i].start), int(t.list[i].end)}
	if t.kind(i) == quoted || t.kind(i) == plainTemplate {
		return Span{span.Start + 1, span.End - 1}
	}
	return span
}

func (t *tokens) declared(c clause, keyword int) Import {
	exporting := t.text(keyword) == "export"
	found := Import{Kind: Static, Start: t.offset(keyword), Specifier: t.name(c.specifier), Span: t.span(c.specifier), TypeOnly: c.typeOnly}
	if exporting {
		found.Kind = ReExport
	}
	for _, it := range c.items {
		if it.name != Everything {
			found.Names = append(found.Names, ImportedName{Name: it.name, Span: t.span(it.at), Item: it.span, TypeOnly: c.typeOnly || it.typeOnly})
			continue
		}
		found.Whole = true
		if !exporting {
			found.Names = append(found.Names, t.members(it.alias, c.end)...)
		}
	}
	return found
}

func (t *tokens) called(i int) Import {
	found := Import{Kind: Require, Whole: true, Guarded: t.isGuarded(i)}
	if t.text(i) == "import" {
		found.Kind = Dynamic
	}
	argument, next := i+2, t.after(i+1)
	isText := t.kind(argument) == quoted || t.kind(argument) == plainTemplate
	if isText {
		found.Specifier = t.name(argument)
	} else if text := t.text(argument); t.kind(argument) == templateOpen {
		found.Specifier = text[len("`") : len(text)-len("${")]
	}
	if !isText || t.kind(argument+1) != ')' && t.kind(argument+1) != ',' {
		found.Computed, found.Span = true, Span{t.offset(argument), t.offset(next - 1)}
		return found
	}
	found.Span = t.span(argument)
	first, isModule := i, found.Kind == Require
	switch member := t.text(next + 1); {
	case t.text(i-1) == "await":
		first, isModule = i-1, true
	case found.Kind == Require:
		found.TypeOnly = t.text(i-3) == "type" && t.text(i-4) == "import"
	case t.kind(next) == '.' && member == "then" && t.kind(next+2) == '(':
		t.receivedBy(&found, next+3)
	case t.text(i-1) == "typeof", t.kind(next) == '.' && member != "catch" && member != "finally":
		found.TypeOnly, isModule = t.typeScript, t.typeScript
	}
	if isModule {
		t.usesOf(&found, first, next)
	}
	return found
}

// usesOf finds the names taken from the module that the tokens from first up to next evaluate to.
func (t *tokens) usesOf(found *Import, first, next int) {
	for t.kind(first-1) == '(' && t.kind(next) == ')' && (t.kind(first-2) != word || t.text(first-2) == "return") {
		first, next = first-1, next+1
	}
	switch {
	case t.kind(next) == '.' && t.kind(next+1) == word:
		found.Whole = false
		found.Names = []ImportedName{{Name: t.text(next + 1), Span: t.span(next + 1), TypeOnly: found.TypeOnly}}
	case t.kind(first-1) != '=' || t.kind(next) == '[' || t.kind(next) == '(':
	case t.kind(first-2) == '}':
		t.bind(found, t.opener(first-2), next)
	case slices.Contains([]string{"const", "let", "var", "import", "type"}, t.text(first-3)):
		t.bind(found, first-2, next)
	}
}

// receivedBy finds the names taken by the callback of `then` that starts at i.
func (t *tokens) receivedBy(found *Import, i int) {
	if t.text(i) == "async" {
		i++
	}
	switch {
	case t.kind(i) == '(' && t.kind(t.after(i)) == arrow:
		t.bind(found, i+1, t.after(i))
	case t.kind(i+1) == arrow:
		t.bind(found, i, i+1)
	}
}

// bind finds the names that a pattern takes, or that are read from a variable in the code from scope on.
func (t *tokens) bind(found *Import, target, scope int) {
	if t.kind(target) == word {
		found.Names = t.members(t.text(target), scope)
	}
	if t.kind(target) != '{' {
		return
	}
	found.Whole = false
	for key := range t.parts(target) {
		if t.kind(key) == word || t.kind(key) == quoted {
			found.Names = append(found.Names, ImportedName{Name: t.name(key), Span: t.span(key)})
		} else {
			found.Whole = true
		}
	}
}

// members returns each `binding.name` from an index to the end of the brackets around it.
func (t *tokens) members(binding string, from int) (names []ImportedName) {
	for i := from; i < len(t.list) && t.opener(i) >= from; i++ {
		if t.kind(i+1) == '.' && t.kind(i+2) == word && t.text(i) == binding && !t.isProperty(i) {
			names = append(names, ImportedName{Name: t.text(i + 2), Span: t.span(i + 2), Member: true})
		}
	}
	return names
}
