package bundle

import (
	"maps"
	"slices"
	"strings"

	"openclaw/internal/project/pluginpath"
)

// An Input is one import that a bundle followed. Both files are real paths.
type Input struct {
	File, Importer, Specifier string
}

func (g graph) inputs(root string) (inputs []Input) {
	for _, importer := range slices.Sorted(maps.Keys(g.Inputs)) {
		for _, imported := range g.Inputs[importer].Imports {
			if !imported.External && isFile(importer) && isFile(imported.Path) {
				inputs = append(inputs, Input{fileOf(root, imported.Path), fileOf(root, importer), imported.Original})
			}
		}
	}
	return inputs
}

// isFile tells a path of the graph from a module that was made up, inlined or turned off by a "browser" field.
func isFile(path string) bool {
	return !slices.ContainsFunc([]string{hostNamespace + ":", "(disabled):", "<"}, func(prefix string) bool { return strings.HasPrefix(path, prefix) })
}

// fileOf drops the import attributes, which esbuild appends to a path.
func fileOf(root, path string) string {
	path, _, _ = strings.Cut(path, " with { ")
	return pluginpath.Join(root, path)
}
