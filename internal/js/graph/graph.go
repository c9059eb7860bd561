// Package graph follows exports from file to file as the TypeScript checker does, reading only the files it needs.
package graph

import (
	"cmp"
	"runtime"
	"slices"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/js/scan"
)

// maxScanners bounds memory on a machine with many cores, as a scanner's buffers grow to its largest file.
const maxScanners = 4

// A Graph reads each file once. It is safe for concurrent use.
type Graph struct {
	resolver *resolver
	scanners chan *scan.Scanner
	modules  memo[string, *module]
	tables   memo[*module, *table]
	types    memo[*scan.Declaration, scan.Type]
}

type module struct {
	file, source string
	// outline is empty when there is a problem.
	outline *scan.Module
	problem *diag.Diagnostic
	targets memo[string, string]
}

// An Export is one name of a module, with what its final target turned out to be.
type Export struct {
	Name     string
	TypeOnly bool
	// Callable is nil where only a type checker could tell.
	Callable    *bool
	Deprecation *scan.Deprecation
	// Problem is why the name leads to no declaration.
	Problem *diag.Diagnostic
}

// A Listing is what one module exports.
type Listing struct {
	// Exports are sorted by name.
	Exports []Export
	// Gaps are why names may be missing.
	Gaps []*diag.Diagnostic
}

// New returns a graph of the files of a project.
func New(project Project) *Graph {
	g := &Graph{resolver: &resolver{Project: project}, scanners: make(chan *scan.Scanner, min(runtime.GOMAXPROCS(0), maxScanners))}
	for range cap(g.scanners) {
		g.scanners <- new(scan.Scanner)
	}
	return g
}

// Source returns a file's text, or "" if it cannot be read, which listing it reports.
func (g *Graph) Source(file string) string {
	return g.load(g.resolver.realPath(file)).source
}

// Names lists a file's exports by name alone, which needs no file but those behind `export *`.
func (g *Graph) Names(file string) Listing {
	t := g.table(g.load(g.resolver.realPath(file)))
	listing := Listing{Gaps: t.gaps, Exports: make([]Export, 0, len(t.names))}
	for name := range t.names {
		listing.Exports = append(listing.Exports, Export{Name: name})
	}
	slices.SortFunc(listing.Exports, func(a, b Export) int { return cmp.Compare(a.Name, b.Name) })
	return listing
}

// Exports lists a file's exports, each followed to its declaration.
func (g *Graph) Exports(file string) Listing {
	listing := g.Names(file)
	t := g.table(g.load(g.resolver.realPath(file)))
	for i := range listing.Exports {
		export := &listing.Exports[i]
		found := t.names[export.Name]
		target := g.follow(found.place, found.link, 0)
		export.Deprecation = cmp.Or(found.link.Deprecation, target.deprecation())
		export.TypeOnly = found.typeOnly || target.typeOnly || target.problem == nil && !target.isValue()
		if target.problem != nil {
			export.Problem = target.problem()
			continue
		}
		export.Callable = (&judge{Graph: g}).verdict(meaning{value: &target}).callable()
	}
	return listing
}

func (g *Graph) load(file string) *module {
	return g.modules.get(file, func() *module {
		scanner := <-g.scanners
		defer func() { g.scanners <- scanner }()
		m := &module{file: file}
		var err error
		if m.source, err = textfile.Read(file); err == nil {
			m.outline, err = scanner.Module(file, m.source)
		}
		switch {
		case err != nil:
			m.outline, m.problem = &scan.Module{}, diag.From(err, "source-unreadable")
			m.problem.File = file
		case m.outline.CommonJS:
			m.problem = diag.Errorf("source-unreadable", "cannot list the exports of a CommonJS file without running it").At(diag.Position{File: file})
		}
		return m
	})
}

// imported returns the module that m means by a specifier, or nil.
func (g *Graph) imported(m *module, specifier string) *module {
	file := m.targets.get(specifier, func() string { return g.resolver.resolve(specifier, m.file) })
	if file == "" {
		return nil
	}
	return g.load(file)
}

// A memo computes each value once, also when several goroutines ask at the same time.
type memo[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]*memoized[V]
}

type memoized[V any] struct {
	once  sync.Once
	value V
}

func (m *memo[K, V]) get(key K, compute func() V) V {
	m.mutex.Lock()
	entry := m.values[key]
	if entry == nil {
		if m.values == nil {
			m.values = map[K]*memoized[V]{}
		}
		entry = &memoized[V]{}
		m.values[key] = entry
	}
	m.mutex.Unlock()
	entry.once.Do(func() { entry.value = compute() })
	return entry.value
}
