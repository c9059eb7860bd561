package bundle

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
)

var importCall = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`import\(`) })

// linkImportCalls sends through __link each import() that esbuild left, as it does when the options are not a literal.
// The same text may stand in a string or name a method, so esbuild is asked which places are calls.
func linkImportCalls(code string) string {
	if !strings.Contains(code, "import(") || !strings.Contains(code, "with:") {
		return code
	}
	marks, count := map[string]string{}, 0
	numbered := importCall().ReplaceAllStringFunc(code, func(string) string {
		count++
		marks[fmt.Sprintf("__openclaw_place%d", count)] = fmt.Sprintf("__openclaw_call%d", count)
		return fmt.Sprintf("__openclaw_place%d(", count)
	})
	marked := string(api.Transform(numbered, api.TransformOptions{Define: marks}).Code)
	count = 0
	return importCall().ReplaceAllStringFunc(code, func(text string) string {
		if count++; strings.Contains(marked, fmt.Sprintf("__openclaw_call%d(", count)) {
			return "__link.import("
		}
		return text
	})
}
