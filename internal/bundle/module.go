package bundle

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"regexp"
	"strconv"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"

	"openclaw/internal/bundle/cache"
	"openclaw/internal/bundle/resolve"
	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// A Module is one file, transformed or taken from the cache.
type Module struct {
	File   string
	Origin Origin
	Links

	prepare sync.Once
	err     error
	source  string
	key     cache.Key
	// Only one of code and bytecode is needed, and the cache holds whichever is further along.
	code      string
	bytecode  []byte
	unsaved   bool
	sourceMap *sourcemap.Consumer
}

// entryHeader is the first line of a cache entry.
type entryHeader struct {
	Links
	Compiled bool `json:"compiled,omitempty"`
}

// load reads the source and finds its code. It may run on any goroutine.
func (m *Module) load(l *Loader) (err error) {
	if m.source, err = l.read(m.File); err != nil {
		return err
	}
	m.key = l.cache.Key(m.File, strconv.Itoa(int(m.Origin)), m.source)
	if entry, found := l.cache.Get(m.key); found && m.decode(entry) {
		return nil
	}
	err = m.generate()
	m.unsaved = err == nil
	return err
}

func (m *Module) generate() error {
	if filepath.Ext(m.File) == ".json" {
		_, err := jsonedit.Parse(m.File, m.source, jsonedit.JSON)
		m.code = "(function (__link, exports, require, module) { module.exports = JSON.parse(" + jsonedit.NewString(m.source).String() + ") })"
		return err
	}
	result, err := transform(m, api.SourceMapNone)
	if err == nil {
		m.Links, m.code = link(string(result.Code), resolve.IsTypeScript(m.File))
	}
	return err
}

func (m *Module) decode(entry []byte) bool {
	line, payload, _ := bytes.Cut(entry, []byte("\n"))
	var header entryHeader
	if json.Unmarshal(line, &header) != nil {
		return false
	}
	if m.Links = header.Links; header.Compiled {
		m.bytecode = payload
	} else {
		m.code = string(payload)
	}
	return true
}

func (m *Module) save(store *cache.Cache) {
	entry, _ := json.Marshal(entryHeader{m.Links, m.bytecode != nil})
	if entry = append(entry, '\n'); m.bytecode != nil {
		entry = append(entry, m.bytecode...)
	} else {
		entry = append(entry, m.code...)
	}
	store.Put(m.key, entry)
	m.unsaved = false
}

// Code returns the module as a function expression, transforming it again if the cache held only bytecode.
func (m *Module) Code() (string, error) {
	if m.code == "" {
		if err := m.generate(); err != nil {
			return "", err
		}
	}
	return m.code, nil
}

// Position maps a place in the module's code to its source. Only a problem needs a source map, so it is made here.
func (m *Module) Position(line, column int) diag.Position {
	if m.sourceMap == nil {
		if result, err := transform(m, api.SourceMapExternal); err == nil {
			m.sourceMap, _ = sourcemap.Parse("", result.Map)
		}
	}
	// The first line is the function's own.
	if m.sourceMap != nil && line > 1 {
		if _, _, line, column, ok := m.sourceMap.Source(line-1, column-1); ok {
			return diag.AtLine(m.File, m.source, line, column+1)
		}
	}
	return diag.Position{File: m.File}
}

// DefaultExportPosition returns where the module gives its default export, or else the start of the file.
func (m *Module) DefaultExportPosition() diag.Position {
	statement := regexp.MustCompile(`(?m)^[ \t]*(export\s+default\b|export\s*=|module\.exports\s*=|exports\.default\s*=)`)
	if found := statement.FindStringSubmatchIndex(m.source); found != nil {
		return diag.AtOffset(m.File, m.source, found[2])
	}
	return diag.AtOffset(m.File, m.source, 0)
}
