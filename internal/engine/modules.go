package engine

import (
	"net/url"
	"path/filepath"
	"strings"

	"openclaw/internal/bundle"
	"openclaw/internal/bundle/resolve"
	"openclaw/internal/diag"
	"openclaw/internal/engine/bridge"
	"openclaw/internal/sdk"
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
	Dir        string          `json:"dir"`
}

func (s *Session) moduleHandlers() bridge.Handlers {
	return bridge.Handlers{
		"module.resolve":  bridge.Handle(s.resolveModule),
		"module.describe": bridge.Handle(s.describeModule),
		"module.url":      bridge.Handle(func(file string) (string, error) { return fileURL(file), nil }),
		"sdk.names": bridge.Handle(func(subpath string) ([]string, error) {
			names, _ := sdk.RuntimeNames(subpath)
			return names, nil
		}),
	}
}

func (s *Session) resolveModule(request resolveRequest) (string, error) {
	file, err := s.loader.Resolve(withoutFileScheme(request.Specifier), withoutFileScheme(request.Importer), request.Kind)
	if err == nil {
		return file, nil
	}
	thrown := s.report(err)
	// Plugins test these codes when a dependency is optional.
	switch problem := diag.From(err, ""); {
	case problem.Code == "subpath-not-exported":
		thrown.Code = "ERR_PACKAGE_PATH_NOT_EXPORTED"
	case request.Kind == resolve.Import:
		thrown.Code = "ERR_MODULE_NOT_FOUND"
	default:
		thrown.Code = "MODULE_NOT_FOUND"
	}
	return "", thrown
}

func (s *Session) describeModule(file string) (*moduleDescription, error) {
	m, err := s.loader.Module(file)
	if err != nil {
		return nil, s.report(err)
	}
	return &moduleDescription{Links: m.Links, Timings: s.loader.Timings(m), TypeScript: resolve.IsTypeScript(file), Dir: filepath.Dir(file)}, nil
}

// report keeps a problem's code, position and remedy in Go while its message travels as a JavaScript error.
func (s *Session) report(err error) *bridge.Error {
	problem := diag.From(err, "unreadable-module")
	s.reports = append(s.reports, problem)
	return &bridge.Error{Message: problem.Message, Fields: map[string]any{"openclawReport": len(s.reports)}}
}

func fileURL(file string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}).String()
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
