package sdk

import "slices"

// A Diff is what changed from one SDK to another. Every list is sorted.
type Diff struct {
	// RemovedSubpaths and AddedSubpaths count typed subpaths.
	RemovedSubpaths []string `json:"removedSubpaths"`
	AddedSubpaths   []string `json:"addedSubpaths"`
	// UntypedSubpaths lost their types and still run.
	UntypedSubpaths []string `json:"untypedSubpaths"`
	// RemovedExports and AddedExports cover the subpaths that are typed in both.
	RemovedExports map[string][]string `json:"removedExports"`
	AddedExports   map[string][]string `json:"addedExports"`
	// Moved gives, by old subpath and name, every typed subpath that has a removed name now.
	Moved map[string]map[string][]string `json:"moved"`
	// RemovedRuntimeSubpaths and RemovedRuntimeExports cover what had no types before, or has none now.
	RemovedRuntimeSubpaths []string            `json:"removedRuntimeSubpaths"`
	RemovedRuntimeExports  map[string][]string `json:"removedRuntimeExports"`
}

// Compare returns the changes for which matters is true. It is asked about a whole subpath with an empty name.
func Compare(before, after *Surface, matters func(subpath, name string) bool) *Diff {
	d := &Diff{
		RemovedSubpaths: []string{}, AddedSubpaths: []string{}, UntypedSubpaths: []string{}, RemovedRuntimeSubpaths: []string{},
		RemovedExports: map[string][]string{}, AddedExports: map[string][]string{}, RemovedRuntimeExports: map[string][]string{},
		Moved: map[string]map[string][]string{},
	}
	for _, old := range before.Entries {
		if old.Visibility != LocalOnly && matters(old.Name, "") {
			d.compare(old, after, matters)
		}
	}
	for _, now := range after.Entries {
		if old := before.Exported(now.Name); now.Visibility == Public && (old == nil || old.Visibility != Public) && matters(now.Name, "") {
			d.AddedSubpaths = append(d.AddedSubpaths, now.Name)
		}
	}
	for _, list := range [][]string{d.RemovedSubpaths, d.AddedSubpaths, d.UntypedSubpaths, d.RemovedRuntimeSubpaths} {
		slices.Sort(list)
	}
	return d
}

func (d *Diff) compare(old *Entry, after *Surface, matters func(subpath, name string) bool) {
	now := after.Exported(old.Name)
	var gone []string
	switch {
	case now == nil && old.Visibility == Public:
		d.RemovedSubpaths = append(d.RemovedSubpaths, old.Name)
		gone = lacking(old, &Entry{}, matters)
	case now == nil:
		d.RemovedRuntimeSubpaths = append(d.RemovedRuntimeSubpaths, old.Name)
		gone = lacking(old, &Entry{}, matters)
	case old.Visibility == Public && now.Visibility == Public:
		gone = lacking(old, now, matters)
		setIfAny(d.RemovedExports, old.Name, gone)
		setIfAny(d.AddedExports, old.Name, lacking(now, old, matters))
	default:
		if old.Visibility == Public {
			d.UntypedSubpaths = append(d.UntypedSubpaths, old.Name)
		}
		gone = slices.DeleteFunc(slices.Clone(old.Runtime), func(name string) bool {
			return now.Incomplete || now.Runs(name) || !matters(old.Name, name)
		})
		setIfAny(d.RemovedRuntimeExports, old.Name, gone)
	}
	moved := map[string][]string{}
	for _, name := range gone {
		setIfAny(moved, name, after.Homes(name, Public))
	}
	if len(moved) > 0 {
		d.Moved[old.Name] = moved
	}
}

// lacking returns the names of one entry that the other is known not to have.
func lacking(entry, other *Entry, matters func(subpath, name string) bool) (names []string) {
	for _, export := range entry.Exports {
		if !other.Incomplete && other.Export(export.Name) == nil && matters(entry.Name, export.Name) {
			names = append(names, export.Name)
		}
	}
	return names
}

func setIfAny(lists map[string][]string, key string, list []string) {
	if len(list) > 0 {
		lists[key] = list
	}
}
