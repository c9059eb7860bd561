// Package bundle turns the files of a plugin, its dependencies and the SDK into functions that an engine can
// run, one module at a time and on demand. It is the only importer of esbuild.
package bundle

import (
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/files/textfile"
	"openclaw/internal/js/bundle/cache"
	"openclaw/internal/js/resolve"
	"openclaw/internal/release"
)

// HostPrefix starts the name of each module of our own JavaScript.
const HostPrefix = "openclaw:host/"

// Options say which plugin a Loader serves.
type Options struct {
	// Root is the real path of the plugin's folder.
	Root string
	// SDK is the folder of an openclaw package, to use in place of the one that resolves from Root.
	SDK string
	// Release says which subpaths the built-in SDK has.
	Release release.Release
	// OnlyRelease passes over an installed SDK of another release.
	OnlyRelease bool
	// Host holds the modules under HostPrefix.
	Host fs.FS
	// Precompiled has them ready to run on the embedded engine.
	Precompiled Precompiled
	CacheDir    string
	// Observe is told every path that the result depends on.
	Observe func(path string)
	// TraceThrows makes each throw in the author's code tell __link first. It may garble strings, so it is
	// only for running a failed load again to find a position.
	TraceThrows bool
	// ForNode follows every import at once, keeps code rather than bytecode, and leaves packages to Node.
	ForNode bool
	// ReplaceSeam swaps the SDK's functions that reach into the host for ours.
	ReplaceSeam bool
}

// A Loader serves one run. It is not safe for concurrent use.
type Loader struct {
	options    Options
	resolver   *resolve.Resolver
	cache      *cache.Cache
	sdk        *resolve.Package
	modules    map[string]*Module
	styles     map[string]Style
	background sync.WaitGroup
	// adopted is set if the runtime has shared modules that it never asked this loader for.
	adopted bool
}

// NewLoader finds the SDK and opens the cache.
func NewLoader(options Options) (*Loader, error) {
	l := newLoader(options)
	if err := l.findSDK(); err != nil {
		return nil, err
	}
	joinShared()
	return l, nil
}

func newLoader(options Options) *Loader {
	return &Loader{
		options:  options,
		resolver: resolve.New(options.Observe),
		cache:    cache.Open(options.CacheDir),
		modules:  map[string]*Module{},
		styles:   map[string]Style{},
	}
}

// Module returns a resolved file, ready to compile.
func (l *Loader) Module(file string) (*Module, error) {
	m := l.module(file)
	l.prepare(m)
	return m, m.err
}

// Loaded returns a module that has been asked for, or nil.
func (l *Loader) Loaded(file string) *Module {
	if l.modules[file] == nil && (!l.adopted || !l.IsShared(file)) {
		return nil
	}
	m, err := l.Module(file)
	if err != nil && m.source == "" {
		return nil
	}
	return m
}

// Prefetch starts to transform a file that will certainly be needed.
func (l *Loader) Prefetch(file string) {
	if l.modules[file] == nil {
		m := l.module(file)
		l.background.Go(func() { l.prepare(m) })
	}
}

// Bytecode returns a module's bytecode from the cache, or else from compile.
func (l *Loader) Bytecode(m *Module, compile func(file, code string) ([]byte, error)) (bytecode []byte, err error) {
	m.Lock()
	defer m.Unlock()
	if m.bytecode == nil {
		if m.bytecode, err = compile(m.File, m.code); err != nil {
			return nil, err
		}
		m.code = ""
		m.save()
	}
	return m.bytecode, nil
}

// Close stores what was transformed but never compiled, and waits for the cache.
func (l *Loader) Close() {
	l.background.Wait()
	for _, m := range l.modules {
		if m.compiled != nil {
			m.saveIfNew()
		}
	}
	l.cache.Close()
	leaveShared()
}

func (l *Loader) module(file string) *Module {
	m := l.modules[file]
	if m == nil {
		m = &Module{File: file, Origin: l.originOf(file)}
		m.Native = l.isNative(file, m.Origin)
		m.format = l.formatOf(file, m.Origin)
		l.modules[file] = m
		if filepath.IsAbs(file) {
			l.options.Observe(file)
		}
	}
	return m
}

func (l *Loader) prepare(m *Module) {
	m.prepare.Do(func() { m.err = m.load(l) })
}

func (l *Loader) read(file string) (string, error) {
	if inHost, isHost := strings.CutPrefix(file, HostPrefix); isHost {
		source, err := fs.ReadFile(l.options.Host, inHost)
		return string(source), err
	}
	if isDataURL(file) {
		return readDataURL(file)
	}
	raw, err := textfile.ReadRaw(file)
	if err != nil {
		return "", err
	}
	// The host's TypeScript compiler knows UTF-16, and Node does not.
	if !resolve.IsTypeScript(file) && (strings.HasPrefix(raw, "\xff\xfe") || strings.HasPrefix(raw, "\xfe\xff")) {
		return "", diag.Errorf("syntax-error", "syntax error: the file is UTF-16, and Node reads only UTF-8").
			At(diag.Position{File: file, Line: 1, Column: 1}).WithFix("Save it as UTF-8.")
	}
	return textfile.DecodeString(raw)
}
