package pluginpath

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/jsonedit"
)

const maxExtends = 8

// sourceExtensions lists, for each kind of compiled file, what it may be compiled from.
var sourceExtensions = map[string][]string{
	".js":  {".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs"},
	".mjs": {".mts", ".ts", ".tsx", ".mjs", ".js"},
	".cjs": {".cts", ".ts", ".tsx", ".cjs", ".js"},
}

// A layout says that a compiler puts the files of one folder into another.
type layout struct{ sources, output string }

// SourceOf returns the real path of the file in root that an absent file would be compiled from, or "".
// It goes by tsconfig.json, then by convention.
func SourceOf(root, compiled string) string {
	extension := filepath.Ext(compiled)
	for _, l := range slices.Concat(configuredLayouts(root), usualLayouts(root, compiled)) {
		relative, err := filepath.Rel(l.output, strings.TrimSuffix(compiled, extension))
		if err != nil || !filepath.IsLocal(relative) {
			continue
		}
		for _, candidate := range sourceExtensions[extension] {
			source := filepath.Join(l.sources, relative) + candidate
			if info, err := os.Stat(source); err == nil && !info.IsDir() && Inside(root, source) {
				return Real(source)
			}
		}
	}
	return ""
}

func configuredLayouts(root string) (layouts []layout) {
	for _, name := range []string{"tsconfig.build.json", "tsconfig.json"} {
		file := filepath.Join(root, name)
		outputs := configuredPaths(file, 0, "compilerOptions", "outDir")
		if len(outputs) == 0 {
			continue
		}
		// Without rootDir, TypeScript starts from the folder that the included files share.
		for _, included := range slices.Concat(configuredPaths(file, 0, "compilerOptions", "rootDir"), configuredPaths(file, 0, "include"), []string{root}) {
			pattern, _, _ := strings.Cut(strings.TrimPrefix(included, root), "*")
			layouts = append(layouts, layout{filepath.Join(root, pattern), outputs[0]})
		}
	}
	return layouts
}

// configuredPaths returns the paths under some keys of a tsconfig.json, or of the files that it extends.
func configuredPaths(file string, depth int, keys ...string) []string {
	config, err := jsonedit.ReadFile(file, jsonedit.JSON5)
	if err != nil || depth > maxExtends {
		return nil
	}
	from := func(keys ...string) (paths []string) {
		value := config.Root.Get(keys...)
		for _, path := range append(value.Strings(), value.Text()) {
			if path != "" {
				paths = append(paths, Join(filepath.Dir(file), path))
			}
		}
		return paths
	}
	paths := from(keys...)
	for _, base := range slices.Backward(from("extends")) {
		if paths == nil {
			paths = configuredPaths(strings.TrimSuffix(base, ".json")+".json", depth+1, keys...)
		}
	}
	return paths
}

func usualLayouts(root, compiled string) []layout {
	layouts := []layout{{filepath.Dir(compiled), filepath.Dir(compiled)}}
	for _, output := range []string{"dist", "dist/esm", "dist/cjs", "build", "lib", "out"} {
		layouts = append(layouts, layout{filepath.Join(root, "src"), filepath.Join(root, output)}, layout{root, filepath.Join(root, output)})
	}
	return layouts
}
