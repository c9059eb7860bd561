package bundle

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/diag"
)

// A module that import() loads may await at its top level, which esbuild refuses in CommonJS. It does say where each
// such await is, so those are masked for a second transform. A mask is as long as what it hides, and binds as tightly.
const (
	maskedAwait    = "~-~+~"
	maskedForAwait = "A$_: for "
)

var forAwaitLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`A\$_:(\s*)for `) })

// maskAwaits hides each await that an error points at. first is the offset just past the first of them, or 0.
func maskAwaits(source string, errors []api.Message) (masked string, first int) {
	starts := []int{0}
	for _, end := range regexp.MustCompile(`\r\n|[\r\n\x{2028}\x{2029}]`).FindAllStringIndex(source, -1) {
		starts = append(starts, end[1])
	}
	text := []byte(source)
	for _, message := range slices.Backward(errors) {
		if message.Location == nil || !strings.HasPrefix(message.Text, "Top-level await") {
			continue
		}
		at := starts[message.Location.Line-1] + message.Location.Column
		if !strings.HasPrefix(source[at:], "await") || strings.HasPrefix(source[at:], "await using ") {
			continue
		}
		if first = at + len("await"); strings.HasSuffix(source[:at], "for ") {
			copy(text[at-len("for "):], maskedForAwait)
		} else {
			copy(text[at:], maskedAwait)
		}
	}
	return string(text), first
}

func unmaskAwaits(code string) string {
	return forAwaitLabel().ReplaceAllString(strings.ReplaceAll(code, maskedAwait, "await "), "${1}for await ")
}

// RefuseAwait is the error for loading synchronously a module that awaits at its top level.
func (m *Module) RefuseAwait() error {
	return topLevelAwait().At(diag.AtOffset(m.File, m.source, m.FirstAwait-len("await")))
}

func topLevelAwait() *diag.Diagnostic {
	return diag.Errorf("top-level-await", "top-level await is not allowed, because OpenClaw loads plugins synchronously").
		WithFix("Use a synchronous call here, or move the await into a tool's execute function.")
}
