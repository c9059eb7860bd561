package graph

import (
	"openclaw/internal/diag"
	"openclaw/internal/js/scan"
)

// A place is a scope in a module.
type place struct {
	module *module
	scope  *scan.Scope
}

func (m *module) top() place {
	return place{m, &m.outline.Scope}
}

// A table holds a module's exports with `export *` expanded.
type table struct {
	names map[string]exported
	gaps  []*diag.Diagnostic
}

type exported struct {
	place place
	link  scan.Link
	// typeOnly is set when every way to the name leads through `export type *`.
	typeOnly bool
}

func (g *Graph) table(root *module) *table {
	return g.tables.get(root, func() *table {
		t := &table{names: make(map[string]exported, len(root.outline.Exports))}
		// As in the checker, a plain star to a module that was seen through `export type *` restores only its own values.
		seenAsTypes := map[*module]bool{}
		var visit func(m *module, typeOnly bool)
		visit = func(m *module, typeOnly bool) {
			asTypes, seen := seenAsTypes[m]
			if !seen || asTypes && !typeOnly {
				seenAsTypes[m] = typeOnly
				t.add(m, m == root, typeOnly)
			}
			if seen {
				return
			}
			for _, star := range m.outline.Stars {
				if target := g.imported(m, star.Specifier); target != nil {
					visit(target, typeOnly || star.TypeOnly)
				} else {
					t.gaps = append(t.gaps, m.unresolved(star))
				}
			}
		}
		visit(root, false)
		return t
	})
}

func (t *table) add(m *module, isRoot, typeOnly bool) {
	if m.problem != nil {
		t.gaps = append(t.gaps, m.problem)
	}
	if assigned := m.outline.Assigned; assigned != nil {
		t.gaps = append(t.gaps, m.errorAt(*assigned, "cannot list the exports of a module that uses `export =`"))
	}
	for name, link := range m.outline.Exports {
		first, taken := t.names[name]
		switch {
		case name == "default" && !isRoot:
		case !taken:
			t.names[name] = exported{m.top(), link, typeOnly}
		case first.typeOnly && !typeOnly:
			first.typeOnly = false
			t.names[name] = first
		}
	}
}

func (m *module) errorAt(link scan.Link, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf("reexport-unresolved", format, args...).At(diag.AtOffset(m.file, m.source, link.Offset))
}

func (m *module) unresolved(link scan.Link) *diag.Diagnostic {
	what, sought := link.Name, "file"
	if what == scan.Everything {
		what = "the exports"
	}
	if scan.IsTypeScript(m.file) {
		sought = "source or types"
	}
	return m.errorAt(link, "cannot follow %s: found no %s for %q", what, sought, link.Specifier).
		WithFix("Check the path, or install the package and its types.")
}
