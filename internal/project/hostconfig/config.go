package hostconfig

import (
	"errors"
	"io/fs"
	"path/filepath"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

const invalidConfig = "invalid-host-config"

// Read returns the config with its includes merged and its variables filled in, or an empty one if there is no file.
// The warnings name variables that have no value. No diagnostic shows a line of the file, which may hold a secret.
func Read(at Locations, getenv func(string) string) (config *jsonedit.Value, warnings []*diag.Diagnostic, err error) {
	r := newReader(at, getenv)
	config, err = r.read(at.File, nil)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return jsonedit.NewObject(), nil, nil
	case err != nil:
		problem := diag.From(err, invalidConfig)
		problem.LineText = ""
		return nil, nil, problem
	}
	if problem := r.check(config); problem != nil {
		return nil, nil, problem
	}
	variables := newVariables(at, getenv, config.Get("env"))
	config = variables.fill(config, "", func(name, key string, value *jsonedit.Value) {
		warnings = append(warnings, diag.Warningf("config-variable-unset", "%s uses ${%s}, which has no value", key, name).At(r.position(value)))
	})
	return config, warnings, nil
}

// Files returns the config file and those that it includes, as far as they can be read.
func Files(at Locations, getenv func(string) string) []string {
	r := newReader(at, getenv)
	_, _ = r.read(at.File, nil)
	return r.files
}

func newReader(at Locations, getenv func(string) string) *reader {
	r := &reader{roots: []string{filepath.Dir(at.File)}, origins: map[*jsonedit.Value]*jsonedit.Document{}, file: at.File}
	for _, root := range filepath.SplitList(getenv("OPENCLAW_INCLUDE_ROOTS")) {
		r.roots = append(r.roots, at.Resolve(root))
	}
	return r
}

// A reader remembers the file that each value came from.
type reader struct {
	file string
	// files are those that it has tried to read.
	files []string
	// roots are the folders that included files must stay in.
	roots               []string
	origins             map[*jsonedit.Value]*jsonedit.Document
	includes, bytesRead int
}

func (r *reader) position(value *jsonedit.Value) diag.Position {
	document := r.origins[value]
	if document == nil {
		return diag.Position{File: r.file}
	}
	position := document.Position(value)
	position.LineText = ""
	return position
}

func (r *reader) refuse(value *jsonedit.Value, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(invalidConfig, "invalid host config: "+format, args...).At(r.position(value))
}

func joinKey(parent, key string) string {
	if parent == "" {
		return key
	}
	return parent + "." + key
}
