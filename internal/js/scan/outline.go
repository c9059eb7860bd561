package scan

import (
	"cmp"

	"openclaw/internal/diag"
)

// An outliner reads the statements of one scope, and passes over everything in brackets.
type outliner struct {
	*tokens
	file  string
	scope *Scope
	// ambient is set in a declaration file and in a declared namespace.
	ambient bool
	// isModule is set by any import or export, listsExports by one that declares nothing.
	isModule, listsExports bool
	err                    error
}

// modifiers are what stands before the keyword of a declaration.
type modifiers struct {
	exported, isDefault, ambient bool
	deprecation                  *Deprecation
}

func (o *outliner) statements(from, to int) {
	for i := from; i < to; {
		before := o.kind(i - 1)
		if i == from || before == ';' || before == '}' || before != '.' && (o.startsLine(i) || o.text(i) == "export") {
			i = max(o.statement(i), o.after(i))
		} else {
			i = o.after(i)
		}
	}
	// TypeScript exports every ambient declaration of a scope that has no export list.
	if o.ambient && !o.listsExports && (o.isModule || o.scope.Parent != nil) {
		for name, merged := range o.scope.Declarations {
			if link, isDefault := o.scope.Exports["default"]; !isDefault || link.Name != name {
				o.scope.Exports[name] = Link{Name: name, Direct: true}
			}
			for _, d := range merged {
				d.Exported = true
			}
		}
	}
}

// statement returns an index in or just after the statement, from which no part of it looks like another.
func (o *outliner) statement(first int) int {
	m := modifiers{ambient: o.ambient, deprecation: o.statementDeprecation(first)}
	i := o.afterDecorators(first)
	switch o.text(i) {
	case "import":
		return o.importStatement(i, false)
	case "export":
		if next := o.exportStatement(i, m); next > i {
			return next
		}
		m.exported, m.isDefault = true, o.text(i+1) == "default"
		if i++; m.isDefault {
			i++
		}
	}
	next := o.declaration(o.afterDecorators(i), m)
	switch {
	case next != 0:
		return next
	case m.isDefault:
		return o.defaultExpression(i, m)
	case m.exported:
		o.unreadable(first, "export")
	}
	return i
}

func (o *outliner) unreadable(i int, keyword string) {
	if o.err == nil {
		o.err = diag.Errorf("source-unreadable", "cannot read this file as code: this %s statement is malformed", keyword).
			At(diag.AtOffset(o.file, o.source, o.offset(i)))
	}
}

func (o *outliner) afterDecorators(i int) int {
	for o.kind(i) == '@' {
		for i = o.after(i + 1); o.kind(i) == '.' || o.kind(i) == '(' || o.kind(i) == '<' || o.isProperty(i); {
			i = o.step(i)
		}
	}
	return i
}

func (o *outliner) importStatement(i int, exported bool) int {
	if o.kind(i+1) == '(' || o.kind(i+1) == '.' {
		return i
	}
	o.isModule = true
	if c, ok := o.clause(i); ok {
		for _, it := range c.items {
			o.scope.Imports[it.alias] = o.link(c, it)
		}
		return c.end
	}
	name := i + 1
	if o.kind(name+1) == word {
		name++
	}
	if o.kind(name+1) != '=' {
		o.unreadable(i, "import")
		return i
	}
	link := o.pathLink(name + 2)
	if link.Name == "require" && o.kind(name+4) == quoted {
		link.Specifier, link.Name = o.name(name+4), Everything
	}
	link.TypeOnly = name > i+1
	o.scope.Imports[o.text(name)] = link
	if exported {
		o.scope.Exports[o.text(name)] = Link{Name: o.text(name), Offset: link.Offset, Deprecation: o.statementDeprecation(i - 1)}
	}
	return name + 2
}

func (o *outliner) link(c clause, it item) Link {
	link := Link{Name: it.name, TypeOnly: c.typeOnly || it.typeOnly, Offset: o.offset(it.at), Deprecation: o.deprecations[it.first].Deprecation}
	if c.specifier != 0 {
		link.Specifier = o.name(c.specifier)
	}
	return link
}

func (o *outliner) pathLink(i int) Link {
	path, _ := o.path(i)
	if len(path) == 0 {
		return Link{Offset: o.offset(i)}
	}
	return Link{Name: path[0], Members: path[1:], Offset: o.offset(i)}
}

// exportStatement reads an export that declares nothing, and returns i for any other.
func (o *outliner) exportStatement(i int, m modifiers) int {
	o.isModule = true
	switch o.text(i + 1) {
	case "import":
		return o.importStatement(i+1, true)
	case "as":
		return i + 4
	case "=":
		link := o.pathLink(i + 2)
		link.Deprecation = m.deprecation
		o.scope.Assigned, o.listsExports = &link, true
		return i + 2
	}
	c, ok := o.clause(i)
	if !ok {
		return i
	}
	o.listsExports = true
	for _, it := range c.items {
		if it.name == Everything && it.alias == "" {
			o.scope.Stars = append(o.scope.Stars, o.link(c, it))
		} else {
			o.scope.Exports[it.alias] = o.link(c, it)
		}
	}
	return c.end
}

func (o *outliner) defaultExpression(i int, m modifiers) int {
	o.listsExports = true
	end := o.end(i, ";")
	if path, next := o.path(i); next == end && len(path) == 1 && !isLiteralWord(path[0]) {
		o.scope.Exports["default"] = Link{Name: path[0], Offset: o.offset(i), Deprecation: m.deprecation}
	} else {
		o.declare("default", Variable, m).text = "=" + o.between(i, end)
	}
	return end
}

func (o *outliner) declare(name string, k DeclarationKind, m modifiers) *Declaration {
	d := &Declaration{Kind: k, Exported: m.exported, Deprecation: m.deprecation, typeScript: o.typeScript}
	name = cmp.Or(name, "default")
	o.scope.Declarations[name] = append(o.scope.Declarations[name], d)
	if m.isDefault {
		o.scope.Exports["default"] = Link{Name: name, Direct: true}
	} else if m.exported {
		o.scope.Exports[name] = Link{Name: name, Direct: true}
	}
	return d
}
