// Package exports reads the surface of an SDK: a source tree, an installed package, an archive or a published release.
package exports

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/js/graph"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/sdk"
)

// Options narrow or inform a scan.
type Options struct {
	// Follow picks the subpaths of a package whose names are followed to their declarations. The others get their
	// names alone, which is much less work. Nil follows all, as does a source tree, where nothing else tells a type.
	Follow func(subpath string) bool
	// TestOnly lists the private entries of a source tree that must not be exported.
	// With nil, they are taken to be those that are not.
	TestOnly *List
}

// A Scan is a surface with what was noticed while reading it.
type Scan struct {
	sdk.Surface
	// Gaps are why entries or names may be missing. Findings are where the SDK contradicts itself.
	Gaps, Findings []*diag.Diagnostic
	// IsTree is set for a source tree. A package has no lists, and so no deprecated subpaths.
	IsTree bool
	// ListUnreadable is set when one of a source tree's lists is among the gaps.
	ListUnreadable bool
	// ExportedSubpaths are those in package.json.
	ExportedSubpaths []string
	// Barrels counts the deprecated barrels, and Wildcards the `export *` lines of the public entry files.
	Barrels, Wildcards int
}

// Unresolved returns the problems of the names that lead to no declaration.
func (s *Scan) Unresolved() (problems []*diag.Diagnostic) {
	for _, entry := range s.Entries {
		for _, found := range entry.Exports {
			if found.Problem != nil {
				problems = append(problems, found.Problem)
			}
		}
	}
	return problems
}

// Read scans a folder, a .tgz file or `openclaw@VERSION`.
func Read(ctx context.Context, source string, options Options) (*Scan, error) {
	info, err := os.Stat(source)
	switch {
	case err == nil && info.IsDir():
		return readFolder(ctx, source, false, options)
	case err == nil && info.Mode().IsRegular(), strings.HasPrefix(source, releasePrefix):
		return readPacked(ctx, source, err == nil, options)
	}
	return nil, diag.Errorf("sdk-not-found", "there is no SDK at %s", source).WithFix(sourceAdvice)
}

const sourceAdvice = "Name OpenClaw's source tree, an installed openclaw package, a .tgz file or openclaw@VERSION."

func readFolder(ctx context.Context, dir string, unpacked bool, options Options) (*Scan, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	r := &reader{Options: options, root: pluginpath.Real(dir)}
	r.manifest, err = jsonedit.ReadFile(filepath.Join(r.root, "package.json"), jsonedit.JSON)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, diag.Errorf("sdk-not-found", "%s is no SDK: it has no package.json", dir).WithFix(sourceAdvice)
	} else if err != nil {
		return nil, err
	}
	r.Version = r.manifest.Root.Get("version").Text()
	r.readExports()
	switch {
	case !unpacked && r.isTree():
		r.IsTree = true
		err = r.readTree(ctx)
	case len(r.exports) == 0:
		err = diag.Errorf("sdk-not-found", "%s is no SDK: it has no %s, and exports no ./plugin-sdk subpath", dir, entrypointsFile).
			WithFix("%s To check a plugin, use --plugin.", sourceAdvice)
	case unpacked:
		r.readPackage(ctx, graph.Project{Boundary: r.root, Absent: r.absentDependencies()})
	default:
		r.readPackage(ctx, graph.Project{})
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return &r.Scan, err
}

type reader struct {
	Options
	Scan
	root     string
	manifest *jsonedit.Document
	exports  map[string]export
	graph    *graph.Graph
}

// notes are what reading one entry adds to the scan.
type notes struct {
	gaps, findings []*diag.Diagnostic
	wildcards      int
}

// entriesAtOnce is well above the number of cores, since entries wait for the large files that they share.
const entriesAtOnce = 32

// eachEntry reads the entries in parallel, and keeps their notes in order.
func (r *reader) eachEntry(ctx context.Context, read func(*sdk.Entry, *notes)) {
	all := make([]notes, len(r.Entries))
	next := make(chan int, len(all))
	for i := range all {
		next <- i
	}
	close(next)
	var workers sync.WaitGroup
	for range entriesAtOnce {
		workers.Go(func() {
			for i := range next {
				if ctx.Err() == nil {
					read(r.Entries[i], &all[i])
				}
			}
		})
	}
	workers.Wait()
	for i, n := range all {
		r.Entries[i].Incomplete = len(n.gaps) > 0
		r.Gaps, r.Findings = append(r.Gaps, n.gaps...), append(r.Findings, n.findings...)
		r.Wildcards += n.wildcards
	}
}

// list fills an entry's exports from a file.
func (r *reader) list(entry *sdk.Entry, file string, n *notes) {
	list := r.graph.Names
	if r.Follow == nil || r.Follow(entry.Name) {
		list = r.graph.Exports
	}
	listing := list(file)
	n.gaps = append(n.gaps, listing.Gaps...)
	entry.Exports = make([]sdk.Export, len(listing.Exports))
	for i, found := range listing.Exports {
		entry.Exports[i] = sdk.Export{Name: found.Name, TypeOnly: found.TypeOnly, Callable: found.Callable, Problem: found.Problem}
		if found.Deprecation != nil {
			entry.Exports[i].Deprecated, entry.Exports[i].Advice = true, found.Deprecation.Note
		}
	}
	if entry.Visibility == sdk.Public {
		n.wildcards = countWildcards(r.graph.Source(file))
	}
}

// countWildcards matches lines of text, as OpenClaw's script does, so that a budget carries over.
func countWildcards(source string) (count int) {
	for line := range strings.Lines(source) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "export"); ok && strings.Contains(rest, "*") {
			rest = strings.TrimPrefix(strings.Join(strings.Fields(rest), " "), "type ")
			if strings.HasPrefix(rest, `* from "`) || strings.HasPrefix(rest, `* from '`) {
				count++
			}
		}
	}
	return count
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
