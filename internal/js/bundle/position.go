package bundle

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"openclaw/internal/diag"
)

var throwKeyword = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(^|\s)throw `) })

// A mapping is a module's code with its source map. Only a position needs one, so it is made on demand.
type mapping struct {
	lines []string
	*sourcemap.Consumer
}

func (m *Module) mapping() *mapping {
	if m.compiled == nil {
		return &mapping{}
	}
	m.mapOnce.Do(func() {
		key := m.store.Key("map", string(m.key[:]))
		entry, found := m.store.Get(key)
		if !found {
			result, err := transform(m, api.SourceMapExternal)
			if err != nil {
				return
			}
			entry = slices.Concat(result.Map, []byte{0}, result.Code)
			// The loader may have closed already.
			m.store.PutNow(key, entry)
		}
		sourceMap, code, _ := bytes.Cut(entry, []byte{0})
		// The function around the code takes one line.
		m.mapped.lines = strings.Split("\n"+string(code), "\n")
		m.mapped.Consumer, _ = sourcemap.Parse("", sourceMap)
	})
	return &m.mapped
}

// Position maps a place in the module's code to its source.
func (m *Module) Position(line, column int) diag.Position {
	if m.Native {
		return diag.AtLine(m.File, m.source, line, column)
	}
	if mapped := m.mapping(); mapped.Consumer != nil && line > 1 {
		// V8 places a construction at its keyword, and QuickJS at its class.
		if line <= len(mapped.lines) && column > 0 && column <= len(mapped.lines[line-1]) && strings.HasPrefix(mapped.lines[line-1][column-1:], "new ") {
			column += len("new ")
		}
		if _, _, line, column, ok := mapped.Source(line-1, column-1); ok {
			return diag.AtLine(m.File, m.source, line, column+1)
		}
	}
	return diag.Position{File: m.File}
}

// LoopPosition is Position for where a script was interrupted. When that happens as a loop jumps back, QuickJS
// names the last statement before the loop, so a loop that follows with no call in between is taken in its place.
func (m *Module) LoopPosition(line, column int) diag.Position {
	loop := regexp.MustCompile(`^\s*(\w+: )?(for|while|do) `)
	lines := m.mapping().lines
	for next := line; next <= len(lines); next++ {
		code := lines[next-1]
		if loop.MatchString(code) {
			return m.Position(next, len(code)-len(strings.TrimLeft(code, " "))+1)
		}
		// Lines that map to nothing are esbuild's own.
		if next > line && (strings.HasPrefix(strings.TrimSpace(code), "}") || strings.Contains(code, "(")) && m.Position(next, len(code)).Line > 0 {
			break
		}
	}
	return m.Position(line, column)
}

var defaultExport = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(export\s+default\b|export\s*=|module\.exports\s*=|exports\.default\s*=)`)
})

// DefaultExportPosition returns where the module gives its default export, or else the start of the file.
func (m *Module) DefaultExportPosition() diag.Position {
	offset := 0
	for line := range strings.Lines(m.source) {
		statement := strings.TrimLeft(line, " \t")
		at := offset + len(line) - len(statement)
		if (strings.HasPrefix(statement, "export") || strings.HasPrefix(statement, "module")) && defaultExport().MatchString(m.source[at:]) {
			return diag.AtOffset(m.File, m.source, at)
		}
		offset += len(line)
	}
	return diag.AtOffset(m.File, m.source, 0)
}
