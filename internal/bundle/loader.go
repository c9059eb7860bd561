// Package bundle turns the files of a plugin, its dependencies and the SDK into functions that an engine can
// run, one module at a time and on demand. It is the only importer of esbuild.
package bundle

import (
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"openclaw/internal/bundle/cache"
	"openclaw/internal/bundle/resolve"
	"openclaw/internal/diag"
	"openclaw/internal/textfile"
)

// HostPrefix starts the name of each module of our own JavaScript.
const HostPrefix = "openclaw:host/"

// Options say which plugin a Loader serves.
type Options struct {
	// Root is the real path of the plugin's folder.
	Root string
	// SDK is the folder of an openclaw package, to use in place of the one that resolves from Root.
	SDK string
	// Host holds the modules under HostPrefix.
	Host     fs.FS
	CacheDir string
	// Observe is told every path that the result depends on.
	Observe func(path string)
	// TraceThrows makes each throw in the author's code tell __link first. It may garble strings, so it is
	// only for running a failed load again to find a position.
	TraceThrows bool
	// ForNode follows every import at once, keeps code rather than bytecode, and leaves packages to Node.
	ForNode bool
}

// A Loader serves one run. It is not safe for concurrent use.
type Loader struct {
	options    Options
	resolver   *resolve.Resolver
	cache      *cache.Cache
	sdk        *resolve.Package
	modules    map[string]*Module
	background sync.WaitGroup
}

// NewLoader finds the SDK and opens the cache.
func NewLoader(options Options) (*Loader, error) {
	l := &Loader{
		options:  options,
		resolver: resolve.New(options.Observe),
		cache:    cache.Open(options.CacheDir),
		modules:  map[string]*Module{},
	}
	if err := l.findSDK(); err != nil {
		return nil, err
	}
	joinShared()
	return l, nil
}

// Resolve returns the module that importer means by specifier: a real path, a "node:" name, or a name
// under HostPrefix or BuiltinSDKPrefix.
func (l *Loader) Resolve(specifier, importer string, kind resolve.Kind) (string, error) {
	if inHost, isHost := strings.CutPrefix(importer, HostPrefix); isHost {
		if resolve.IsPath(specifier) {
			return HostPrefix + path.Join(path.Dir(inHost), specifier), nil
		}
		// We carry no packages, and borrow the plugin's.
		importer = filepath.Join(l.options.Root, "package.json")
	}
	if builtin, ok := resolve.Builtin(specifier); ok {
		return builtin, nil
	}
	if strings.HasPrefix(specifier, "node:") {
		return "", diag.Errorf("module-not-found", "No such built-in module: %s", specifier)
	}
	if subpath, ok := sdkSubpath(specifier); ok {
		return l.resolveSDK(subpath, kind)
	}
	file, err := l.resolver.Resolve(specifier, importer, kind)
	if err == nil && kind == resolve.Import && !resolve.IsTypeScript(importer) && l.originOf(importer) == Own {
		err = refuseFolder(specifier, importer, file)
	}
	return file, err
}

// refuseFolder holds the author's JavaScript to a rule of Node's that the host's loader does not soften.
func refuseFolder(specifier, importer, file string) error {
	folder := filepath.Join(filepath.Dir(importer), specifier)
	inFolder, isInside := strings.CutPrefix(file, folder+string(filepath.Separator))
	if !isInside || !resolve.IsPath(specifier) {
		return nil
	}
	return diag.Errorf("module-not-found", "Directory import '%s' is not supported resolving ES modules", specifier).
		WithFix("Name the file: %s/%s.", strings.TrimSuffix(specifier, "/"), filepath.ToSlash(inFolder))
}

// Module returns a resolved file, ready to compile.
func (l *Loader) Module(file string) (*Module, error) {
	m := l.module(file)
	l.prepare(m)
	return m, m.err
}

// Loaded returns a module that has been asked for, or nil.
func (l *Loader) Loaded(file string) *Module {
	if l.modules[file] == nil {
		return nil
	}
	m, _ := l.Module(file)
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
		m.save(l.cache)
	}
	return m.bytecode, nil
}

// Close stores what was transformed but never compiled, and waits for the cache.
func (l *Loader) Close() {
	l.background.Wait()
	for _, m := range l.modules {
		if m.compiled != nil {
			m.saveIfNew(l.cache)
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
		l.modules[file] = m
		if m.Origin != Host {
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
	return textfile.Read(file)
}
