package bundle

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"openclaw/internal/files/textfile"
)

var mapComment = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^//# sourceMappingURL=(\S+)\s*\z`) })

// FileURL returns the URL of a path.
func FileURL(file string) *url.URL {
	return &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
}

func inlineMap(sourceMap []byte) string {
	return "//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString(sourceMap)
}

// SourceMap maps Code to what the author wrote: the file, or the sources of its own source map. It names them by URL,
// and is nil for a file that is not code.
func (m *Module) SourceMap() []byte {
	if filepath.Ext(m.File) == ".json" {
		return nil
	}
	result, err := transform(&Module{File: m.File, Origin: m.Origin, format: m.format, source: m.withInlineMap()}, api.SourceMapExternal)
	var sourceMap map[string]any
	if err != nil || json.Unmarshal(result.Map, &sourceMap) != nil {
		return nil
	}
	if sources, _ := sourceMap["sources"].([]any); len(sources) == 1 && sources[0] == moduleName+".js" {
		sources[0] = FileURL(m.File).String()
	}
	// The function around the code takes one line.
	mappings, _ := sourceMap["mappings"].(string)
	sourceMap["mappings"] = ";" + mappings
	data, _ := json.Marshal(sourceMap)
	return data
}

// withInlineMap returns the source with its own map inside it, where esbuild follows it. A map that cannot be read is left out.
func (m *Module) withInlineMap() string {
	at := mapComment().FindStringSubmatchIndex(m.source)
	if at == nil {
		return m.source
	}
	code, reference, base := m.source[:at[0]], m.source[at[2]:at[3]], m.File
	var text string
	if _, encoded, isInline := strings.Cut(reference, ";base64,"); isInline {
		data, _ := base64.StdEncoding.DecodeString(encoded)
		text = string(data)
	} else if name, err := url.PathUnescape(reference); err == nil {
		base = filepath.Join(filepath.Dir(m.File), name)
		text, _ = textfile.ReadRaw(base)
	}
	var own map[string]any
	if json.Unmarshal([]byte(text), &own) != nil {
		return code
	}
	root, _ := own["sourceRoot"].(string)
	delete(own, "sourceRoot")
	sources, _ := own["sources"].([]any)
	for i, source := range sources {
		file, _ := source.(string)
		if strings.HasPrefix(file, "file:") {
			continue
		}
		if file = filepath.Join(root, file); !filepath.IsAbs(file) {
			file = filepath.Join(filepath.Dir(base), file)
		}
		sources[i] = FileURL(file).String()
	}
	data, _ := json.Marshal(own)
	return code + inlineMap(data)
}

// CodeForDebugger is Code with its source map, and with a pause before its first statement if asked.
func (m *Module) CodeForDebugger(pauses bool) string {
	sourceMap := m.SourceMap()
	if sourceMap == nil {
		return m.code
	}
	lines := strings.Split(m.code, "\n")
	if first := firstStatement(lines); pauses && first < len(lines) {
		lines[first] = "debugger;" + lines[first]
	}
	return strings.Join(lines, "\n") + "\n" + inlineMap(sourceMap)
}

// firstStatement returns the index of the first line of Code that the author wrote, or the count of lines.
func firstStatement(lines []string) int {
	for i := 1; i < len(lines); i++ {
		if line := lines[i]; strings.HasPrefix(strings.TrimSpace(line), "__link.load(") || !inPrelude(line) && !strings.HasPrefix(line, "__link.export(") {
			return i
		}
	}
	return len(lines)
}

// A SourceLine is a line of the author's that has code.
type SourceLine struct {
	URL  string
	Line int
}

// SourceLines gives, for each line that has code, where that code starts in a form of Code, counted in UTF-16 units as V8 does.
func (m *Module) SourceLines(code string) map[SourceLine]int {
	consumer, err := sourcemap.Parse("", m.SourceMap())
	if err != nil {
		return nil
	}
	type place struct {
		SourceLine
		column int
	}
	starts, columns := map[SourceLine]int{}, map[SourceLine]int{}
	lines := strings.Split(code, "\n")
	first, offset := firstStatement(lines), 0
	var previous place
	for i, text := range lines {
		column := 0
		for _, r := range text {
			var at place
			if i >= first && r != ' ' {
				at.URL, _, at.Line, at.column, _ = consumer.Source(i+1, column)
				// What has no mapping of its own gets that of the code before it.
				if known, isKnown := columns[at.SourceLine]; at.Line > 0 && at != previous && !strings.ContainsRune("}]),;", r) && (!isKnown || at.column < known) {
					starts[at.SourceLine], columns[at.SourceLine] = offset+column, at.column
				}
				previous = at
			}
			if column++; r > 0xFFFF {
				column++
			}
		}
		offset += column + 1
	}
	return starts
}

var laterImport = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:__link\.dynamic|\brequire)\("(\.[^"]*)"`) })

// Specifiers lists what the module imports, and the relative paths that it may import or require later.
func (m *Module) Specifiers() (specifiers []string) {
	for _, imported := range m.Imports {
		specifiers = append(specifiers, imported.Specifier)
	}
	for _, match := range laterImport().FindAllStringSubmatch(m.code, -1) {
		specifiers = append(specifiers, match[1])
	}
	return slices.Compact(specifiers)
}
