package bundle

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"strconv"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"openclaw/internal/js/bundle/cache"
	"openclaw/internal/js/resolve"
	"openclaw/internal/jsonedit"
)

// A Module is one file, transformed or taken from the cache.
type Module struct {
	File   string
	Origin Origin
	// Native is set when Node runs the source as it is.
	Native bool
	Links

	prepare sync.Once
	err     error
	source  string
	format  format
	store   *cache.Cache
	key     cache.Key
	*compiled
	traceThrows bool
}

// entryHeader is the first line of a cache entry.
type entryHeader struct {
	Links
	Compiled bool `json:"compiled,omitempty"`
}

// load reads the source and finds its code. It may run on any goroutine.
func (m *Module) load(l *Loader) (err error) {
	if m.source, err = l.read(m.File); err != nil || m.Native {
		return err
	}
	if l.options.ReplaceSeam && m.Origin == SDK {
		m.source = replaceSeam(m.source)
	}
	m.traceThrows = l.options.TraceThrows && m.Origin == Own
	m.key = l.cache.Key(m.File, string(m.format), strconv.Itoa(int(m.Origin)), strconv.FormatBool(m.traceThrows), strconv.FormatBool(l.options.ForNode), m.source)
	m.store, m.compiled = l.cache, sharedCode(m.key)
	m.Lock()
	defer m.Unlock()
	if !m.ready {
		if entry, found := l.entryOf(m); !found || !m.decode(entry) {
			err = m.generateOnce()
			m.unsaved = err == nil
		}
		m.ready = err == nil
	}
	m.Links = m.links
	return err
}

func (l *Loader) entryOf(m *Module) (entry []byte, found bool) {
	if m.Origin == Host && !l.options.ForNode {
		if entry, found = l.options.Precompiled.entryOf(m); found {
			return entry, true
		}
	}
	return l.cache.Get(m.key)
}

// maxCopiedBytes bounds the sources whose code is kept for a copy. Small ones cost the most for their size.
const maxCopiedBytes = 32 << 10

// generateOnce shares the work between the copies of a package, of which a plugin and its SDK often have one each.
func (m *Module) generateOnce() error {
	if m.Origin == Own || len(m.source) > maxCopiedBytes {
		return m.generate()
	}
	first := sharedCode(m.store.Key("any copy", filepath.Ext(m.File), string(m.format), strconv.Itoa(int(m.Origin)), m.source))
	first.Lock()
	defer first.Unlock()
	if !first.ready {
		if err := m.generate(); err != nil {
			return err
		}
		first.ready, first.links, first.code = true, m.links, m.code
	}
	m.links, m.code = first.links, first.code
	return nil
}

func (m *Module) generate() error {
	if filepath.Ext(m.File) == ".json" {
		_, err := jsonedit.Parse(m.File, m.source, jsonedit.JSON)
		m.code = "(function (__link, exports, require, module) { module.exports = JSON.parse(" + jsonedit.NewString(m.source).String() + ") })"
		return err
	}
	result, err := transform(m, api.SourceMapNone)
	if err == nil {
		m.links, m.code = m.link(result)
		if m.format == commonJS && (m.links.ESM || len(m.links.Imports) > 0) {
			return m.refuseModuleSyntax()
		}
	}
	if m.Origin == Own && len(m.links.Imports) > 0 && !resolve.IsTypeScript(m.File) {
		m.links.Imports = withWrittenImports(m.links.Imports, m.source)
	}
	if m.traceThrows {
		m.code = throwKeyword().ReplaceAllString(m.code, "${0}__link.throwing().value = ")
	}
	return err
}

func (m *Module) decode(entry []byte) bool {
	line, payload, _ := bytes.Cut(entry, []byte("\n"))
	var header entryHeader
	if json.Unmarshal(line, &header) != nil {
		return false
	}
	if m.links = header.Links; header.Compiled {
		m.bytecode = payload
	} else {
		m.code = string(payload)
	}
	return true
}

func (m *Module) saveIfNew() {
	m.Lock()
	defer m.Unlock()
	if m.unsaved {
		m.save()
	}
}

func (m *Module) save() {
	m.store.Put(m.key, m.entry()...)
	m.unsaved = false
}

// entry returns the cache entry in parts.
func (m *Module) entry() [][]byte {
	header, _ := json.Marshal(entryHeader{m.links, m.bytecode != nil})
	if header = append(header, '\n'); m.bytecode != nil {
		return [][]byte{header, m.bytecode}
	}
	return [][]byte{header, []byte(m.code)}
}
