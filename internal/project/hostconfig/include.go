package hostconfig

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

const (
	includeKey      = "$include"
	maxIncludeDepth = 10
	// A file counts each time it is included: ten small files that each name the next eight times make a billion.
	maxIncludes      = 1000
	maxIncludedBytes = 64 << 20
)

// read parses a file and resolves its includes. chain holds the files that led to it.
func (r *reader) read(file string, chain []string) (*jsonedit.Value, error) {
	r.files = append(r.files, file)
	document, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	if err != nil {
		return nil, err
	}
	r.bytesRead += len(document.Text)
	return r.resolve(document.Root, document, append(slices.Clone(chain), file))
}

// resolve works in place, so that values keep their positions.
func (r *reader) resolve(value *jsonedit.Value, document *jsonedit.Document, chain []string) (_ *jsonedit.Value, err error) {
	r.origins[value] = document
	for i, item := range value.Items() {
		if value.Items()[i], err = r.resolve(item, document, chain); err != nil {
			return nil, err
		}
	}
	for key, member := range value.Members() {
		if member, err = r.resolve(member, document, chain); err != nil {
			return nil, err
		}
		value.Set(key, member)
	}
	directive := value.Get(includeKey)
	if directive == nil {
		return value, nil
	}
	paths, included := []*jsonedit.Value{directive}, jsonedit.NewObject()
	if directive.Kind() == jsonedit.Array {
		paths = directive.Items()
	}
	for _, path := range paths {
		content, err := r.include(path, chain)
		if err != nil {
			return nil, err
		}
		included = merge(included, content)
	}
	if value.Set(includeKey, nil).Len() == 0 {
		return included, nil
	}
	if included.Kind() != jsonedit.Object {
		return nil, r.refuse(directive, "%s has keys beside it, so it must give an object", includeKey)
	}
	return merge(included, value), nil
}

func (r *reader) include(path *jsonedit.Value, chain []string) (*jsonedit.Value, error) {
	file := pluginpath.Join(filepath.Dir(chain[len(chain)-1]), path.Text())
	switch {
	case path.Kind() != jsonedit.String:
		return nil, r.refuse(path, "%s must be a path or a list of paths", includeKey)
	case !slices.ContainsFunc(r.roots, func(root string) bool { return root != "" && pluginpath.Inside(root, file) }):
		return nil, r.refuse(path, "%s leaves the config's folder: %s", includeKey, path.Text()).
			WithFix("Move the file into %s, or list its folder in OPENCLAW_INCLUDE_ROOTS.", r.roots[0])
	case slices.Contains(chain, file):
		return nil, r.refuse(path, "%s forms a cycle: %s -> %s", includeKey, strings.Join(chain, " -> "), file)
	case len(chain) > maxIncludeDepth:
		return nil, r.refuse(path, "%s is nested deeper than the limit of %d files", includeKey, maxIncludeDepth)
	case r.includes >= maxIncludes:
		return nil, r.refuse(path, "%s goes past the limit of %d included files, repeats counted", includeKey, maxIncludes)
	case r.bytesRead > maxIncludedBytes:
		return nil, r.refuse(path, "%s goes past the limit of %d MiB in all, repeats counted", includeKey, maxIncludedBytes>>20)
	}
	r.includes++
	content, err := r.read(file, chain)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, r.refuse(path, "%s cannot read %s: %s", includeKey, file, failure.Err)
	}
	return content, err
}

// merge joins lists and merges objects. Of anything else the later value wins.
func merge(earlier, later *jsonedit.Value) *jsonedit.Value {
	switch {
	case earlier.Kind() != later.Kind():
	case later.Kind() == jsonedit.Array:
		return jsonedit.NewArray(slices.Concat(earlier.Items(), later.Items())...)
	case later.Kind() == jsonedit.Object:
		for key, value := range later.Members() {
			earlier.Set(key, merge(earlier.Get(key), value))
		}
		return earlier
	}
	return later
}
