package bundle

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

// Node links an ES module by what its import statements say. CommonJS keeps only the names that are used,
// so the rest is read from the statements themselves.

var importStatement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`import(\s+[\w$]+\s*,?)?\s*(?:\{([^{}]*)\}|\*\s*as\s+[\w$]+)?\s*from\s*["']([^"']+)["']`)
})

// withWrittenImports completes imports from the source. The pattern also matches in a comment or a string, so
// whatever it adds is confirmed on esbuild's tidy copy, where statements are easy to tell apart.
func withWrittenImports(imports []Import, source string) []Import {
	if !addWritten(slices.Clone(imports), source) {
		return imports
	}
	tidy := api.Transform(source, api.TransformOptions{
		Format: api.FormatESModule, LegalComments: api.LegalCommentsNone, Supported: map[string]bool{"template-literal": false},
	})
	for _, s := range splitStatements(strings.Split(string(tidy.Code), "\n")) {
		if strings.HasPrefix(s.lines[0], "import ") {
			addWritten(imports, strings.Join(s.lines, " "))
		}
	}
	return imports
}

func addWritten(imports []Import, code string) (added bool) {
	for _, match := range importStatement().FindAllStringSubmatch(code, -1) {
		defaultBinding, list, specifier := match[1], match[2], match[3]
		at := slices.IndexFunc(imports, func(imported Import) bool { return imported.Specifier == specifier })
		if at < 0 {
			continue
		}
		imported := &imports[at]
		if defaultBinding != "" {
			list += ",default"
		}
		for item := range strings.SplitSeq(list, ",") {
			name, _, _ := strings.Cut(strings.TrimSpace(item), " as ")
			// A comment or a quoted name in the list is no identifier, and only the tidy copy is free of comments.
			if name != "" && !slices.Contains(imported.Names, name) {
				added = true
				if identifier, rest := cutIdentifier(name); rest == "" {
					imported.Names = append(slices.Clip(imported.Names), unquote(identifier))
				}
			}
		}
	}
	return added
}
