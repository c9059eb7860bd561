package graph

import (
	"slices"

	"openclaw/internal/diag"
	"openclaw/internal/js/resolve"
	"openclaw/internal/js/scan"
)

// maxLinks ends a chain of aliases that leads back to itself.
const maxLinks = 200

// A symbol is where a name ends up: declarations in a place, a whole module, or a problem.
type symbol struct {
	place        place
	declarations []*scan.Declaration
	whole        *module
	// typeOnly is set when a link on the way erases the value.
	typeOnly bool
	// problem is a function because most failed look-ups are never reported, and a position is costly.
	problem func() *diag.Diagnostic
	// undeclared is set for a name that no scope has, which may be a global.
	undeclared bool
}

func (s symbol) isValue() bool {
	return s.whole != nil || slices.ContainsFunc(s.declarations, (*scan.Declaration).IsValue)
}

func (s symbol) deprecation() *scan.Deprecation {
	for _, d := range s.declarations {
		if d.Deprecation != nil {
			return d.Deprecation
		}
	}
	return nil
}

func (s symbol) first(kind scan.DeclarationKind) *scan.Declaration {
	for _, d := range s.declarations {
		if d.Kind == kind {
			return d
		}
	}
	return nil
}

func broken(at place, link scan.Link, format string, args ...any) symbol {
	return symbol{problem: func() *diag.Diagnostic { return at.module.errorAt(link, format, args...) }}
}

// follow returns the final target of a link.
func (g *Graph) follow(at place, link scan.Link, depth int) symbol {
	if depth > maxLinks {
		return broken(at, link, "cannot follow %s: its re-exports lead in a circle", link.Name)
	}
	found, path := symbol{}, link.Members
	if link.Specifier == "" {
		found = g.local(at, link, depth)
	} else if found.whole = g.imported(at.module, link.Specifier); found.whole == nil {
		found.problem = func() *diag.Diagnostic {
			if name, _ := resolve.SplitSpecifier(link.Specifier); g.resolver.Absent[name] != nil {
				return g.resolver.Absent[name]
			}
			return at.module.unresolved(link)
		}
	} else if link.Name != scan.Everything {
		path = append([]string{link.Name}, path...)
	}
	for _, name := range path {
		if found.problem != nil {
			break
		}
		member, ok := g.member(found, name, depth+1)
		if !ok {
			member = broken(at, link, "cannot follow %s: %q does not export it", name, link.Specifier)
		}
		member.typeOnly = member.typeOnly || found.typeOnly
		found = member
	}
	found.typeOnly = found.typeOnly || link.TypeOnly
	return found
}

func (g *Graph) local(at place, link scan.Link, depth int) symbol {
	for scope := at.scope; scope != nil; scope = scope.Parent {
		here := place{at.module, scope}
		declarations := scope.Declarations[link.Name]
		if link.Direct && len(declarations) > 1 {
			declarations = slices.DeleteFunc(slices.Clone(declarations), func(d *scan.Declaration) bool { return !d.Exported })
		}
		found := symbol{place: here, declarations: declarations}
		imported, isImported := scope.Imports[link.Name]
		if isImported && !link.Direct && !found.isValue() {
			// An imported value may share its name with a local type.
			if target := g.follow(here, imported, depth+1); len(declarations) == 0 || target.isValue() {
				return target
			}
		}
		if len(declarations) > 0 {
			return found
		}
	}
	missing := broken(at, link, "cannot follow %s: this file neither declares nor imports it", link.Name)
	missing.undeclared = depth == 0
	return missing
}

// member returns what a module or a namespace exports under a name.
func (g *Graph) member(owner symbol, name string, depth int) (symbol, bool) {
	if owner.whole != nil {
		return g.moduleMember(owner.whole, name, depth)
	}
	for _, d := range owner.declarations {
		if d.Body == nil {
			continue
		}
		if link, ok := d.Body.Exports[name]; ok {
			return g.follow(place{owner.place.module, d.Body}, link, depth), true
		}
	}
	return symbol{}, false
}

func (g *Graph) moduleMember(m *module, name string, depth int) (symbol, bool) {
	if link, ok := m.outline.Exports[name]; ok {
		return g.follow(m.top(), link, depth), true
	}
	if m.outline.Assigned != nil {
		assigned := g.follow(m.top(), *m.outline.Assigned, depth)
		if name == "default" || assigned.problem != nil {
			return assigned, true
		}
		return g.member(assigned, name, depth+1)
	}
	t := g.table(m)
	if found, ok := t.names[name]; ok {
		target := g.follow(found.place, found.link, depth)
		target.typeOnly = target.typeOnly || found.typeOnly
		return target, true
	}
	if len(t.gaps) > 0 {
		return symbol{problem: func() *diag.Diagnostic { return t.gaps[0] }}, true
	}
	return symbol{}, false
}
