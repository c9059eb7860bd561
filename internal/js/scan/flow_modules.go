package scan

import (
	"slices"
	"strings"
)

// publish gives the modules that import m a value for the object of its exports.
func (f *Flow) publish(m *Source, v value) {
	// A step with no tokens ends a circle of re-exports.
	if f.seen[step{m, none, none, v}] || strings.Count(v.wrap, " ") > maxWrapping {
		return
	}
	f.seen[step{m, none, none, v}] = true
	take := func(name string) (_ value, ok bool) {
		taken := v
		if name != Everything {
			taken.wrap, ok = strings.CutPrefix(v.wrap, name+" ")
		}
		return taken, ok || name == Everything
	}
	for _, importer := range m.importers {
		for alias, b := range importer.read().top.names {
			if taken, ok := take(b.key); ok && importer.imported[b.specifier] == m {
				f.spread(importer, alias, b, taken)
			}
		}
		for _, c := range importer.exports {
			for _, it := range c.items {
				if taken, ok := take(it.name); ok && importer.imported[importer.name(c.specifier)] == m {
					if it.alias != "" {
						taken = taken.wrapped(it.alias)
					}
					f.publish(importer, taken)
				}
			}
		}
		for _, at := range slices.Concat(importer.words["import"], importer.words["require"], importer.words["__require"]) {
			if importer.isImportCall(at) && importer.imported[importer.name(at+2)] == m {
				f.give(importer, at, importer.after(at+1), v)
			}
		}
	}
}
