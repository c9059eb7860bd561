package engine

import (
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/js/bundle"
	"openclaw/internal/js/resolve"
	"openclaw/internal/project/pluginpath"
	"openclaw/internal/release"
)

type resolveRequest struct {
	Specifier, Importer string
	Kind                resolve.Kind
}

// moduleDescription is what the host script needs to link a module without evaluating it.
type moduleDescription struct {
	bundle.Links
	Timings    []bundle.Timing `json:"timings"`
	TypeScript bool            `json:"typeScript"`
	// LinkedByNode is set for JavaScript, and for TypeScript that the host leaves an ES module.
	LinkedByNode bool   `json:"linkedByNode"`
	Dir          string `json:"dir"`
}

func (s *Session) moduleHandlers() bridge.Handlers {
	return bridge.Handlers{
		"module.resolve":  bridge.Handle(s.resolveModule),
		"module.describe": bridge.Handle(s.describeModule),
		"module.missing":  bridge.Handle(s.missingName),
		"module.rules": bridge.Handle(func(request resolveRequest) (resolve.Kind, error) {
			return s.loader.Rules(withoutFileScheme(request.Importer), request.Kind), nil
		}),
		"module.own":         bridge.Handle(func(file string) (bool, error) { return s.loader.IsOwn(file), nil }),
		"module.typed":       bridge.Handle(s.givesJSONType),
		"module.refuseAwait": bridge.Handle(s.refuseAwait),
		"module.url":         bridge.Handle(func(file string) (string, error) { return fileURL(file), nil }),
		"module.sidecar":     bridge.Handle(s.resolveSidecar),
		"sdk.subpath": bridge.Handle(func(subpath string) (map[string]any, error) {
			names := s.options.Release.Names(release.RuntimeOf(subpath))
			return map[string]any{"names": names, "installed": s.loader.InstalledSubpath(subpath)}, nil
		}),
		"sdk.seamSource": bridge.Handle(func(file string) (string, error) { return s.loader.SeamSource(file), nil }),
		"sdk.channelFactory": func([]byte) (any, error) {
			file, err := s.loader.ChannelFactory()
			if err != nil {
				return nil, s.report(err)
			}
			return file, nil
		},
		"schema.validate": bridge.Handle(validate),
	}
}

func (s *Session) resolveModule(request resolveRequest) (string, error) {
	importer := withoutFileScheme(request.Importer)
	file, err := s.resolveFile(request)
	if err == nil {
		err = s.admitModule(request.Specifier, file)
	}
	if err == nil {
		s.noteLink(linkStep{resolveStep, request.Importer, request.Specifier, request.Kind}, file)
		return file, nil
	}
	thrown := s.report(err)
	// Plugins test these codes when a dependency is optional.
	kind := s.loader.Rules(importer, request.Kind)
	switch refusal, isRefusal := errors.AsType[*resolve.Refusal](err); {
	case isRefusal:
		thrown.Code = refusal.NodeCode
	case kind == resolve.ESM || kind == resolve.Compiled && !resolve.IsPath(request.Specifier):
		thrown.Code = "ERR_MODULE_NOT_FOUND"
	default:
		thrown.Code = "MODULE_NOT_FOUND"
	}
	return "", thrown
}

func (s *Session) resolveFile(request resolveRequest) (string, error) {
	file, err := s.loader.Resolve(withoutFileScheme(request.Specifier), withoutFileScheme(request.Importer), request.Kind)
	if err == nil && s.live != nil && s.options.Engine == Embedded && strings.TrimSuffix(request.Specifier, "/index.js") == "undici" {
		return bundle.HostPrefix + "packages/undici.ts", nil
	}
	return file, err
}

// resolveSidecar finds a module that a bundled channel entry names. It must lie beside or below the entry.
func (s *Session) resolveSidecar(request resolveRequest) (string, error) {
	importer := withoutFileScheme(request.Importer)
	dir := filepath.Dir(importer)
	file, err := s.loader.Resolve(pluginpath.Join(dir, request.Specifier), importer, resolve.Require)
	// Compiling may flatten src/ away.
	if flattened, inSrc := strings.CutPrefix(request.Specifier, "./src/"); err != nil && inSrc {
		file, err = s.loader.Resolve(pluginpath.Join(dir, flattened), importer, resolve.Require)
	}
	if err == nil && !pluginpath.Inside(dir, file) {
		err = diag.Errorf("entry-outside-root", "bundled plugin entry %q escapes the plugin root", request.Specifier)
	}
	if err != nil {
		return "", s.report(err)
	}
	return file, nil
}

func (s *Session) describeModule(file string) (*moduleDescription, error) {
	m, err := s.loader.Module(file)
	if err != nil {
		return nil, s.report(err)
	}
	s.noteLink(linkStep{Action: describeStep, File: file}, "")
	return s.describe(m), nil
}

func (s *Session) describe(m *bundle.Module) *moduleDescription {
	file := m.File
	typeScript := resolve.IsTypeScript(file)
	return &moduleDescription{
		Links: m.Links, Timings: s.loader.Timings(m), Dir: filepath.Dir(file),
		TypeScript: typeScript, LinkedByNode: !typeScript || m.Origin == bundle.Host || s.loader.Style(file) == bundle.Linking,
	}
}

func (s *Session) givesJSONType(request resolveRequest) (bool, error) {
	m, err := s.loader.Module(request.Importer)
	if err != nil {
		return false, s.report(err)
	}
	return m.GivesJSONType(request.Specifier), nil
}

func (s *Session) refuseAwait(file string) (any, error) {
	m, err := s.loader.Module(file)
	if err == nil {
		err = m.RefuseAwait()
	}
	thrown := s.report(err)
	thrown.Code = "ERR_REQUIRE_ASYNC_MODULE"
	return nil, thrown
}

type namesRequest struct {
	File  string
	Names []string
}

func (s *Session) missingName(request namesRequest) (string, error) {
	m, err := s.loader.Module(request.File)
	if err != nil {
		return "", s.report(err)
	}
	return m.MissingName(request.Names), nil
}

// report keeps a problem's code, position and remedy in Go while its message travels as a JavaScript error.
func (s *Session) report(err error) *bridge.Error {
	problem := diag.From(err, "unreadable-module")
	// A running plugin may look for an optional package at every call.
	index := slices.IndexFunc(s.reports, func(other *diag.Diagnostic) bool {
		return other.Message == problem.Message && other.Position == problem.Position
	})
	if index < 0 {
		index, s.reports = len(s.reports), append(s.reports, problem)
	}
	return &bridge.Error{Message: problem.Message, Fields: map[string]any{"openclawReport": index + 1}}
}

func fileURL(file string) string {
	return bundle.FileURL(file).String()
}

func withoutFileScheme(specifier string) string {
	parsed, err := url.Parse(specifier)
	if err != nil || parsed.Scheme != "file" {
		return specifier
	}
	if withDrive := strings.TrimPrefix(parsed.Path, "/"); filepath.VolumeName(withDrive) != "" {
		return filepath.FromSlash(withDrive)
	}
	return parsed.Path
}
