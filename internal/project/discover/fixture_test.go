package discover

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
	"openclaw/internal/project/pluginpath"
)

// The roots of a home.
const (
	workspaceRoot = ".openclaw/workspace/.openclaw/extensions/"
	globalRoot    = ".openclaw/extensions/"
	bundledRoot   = "host/dist/extensions/"
)

// A home is a user's folder with an OpenClaw installation in host/.
type home struct {
	*testing.T
	dir string
	env map[string]string
}

func newHome(t *testing.T) home {
	h := home{t, pluginpath.Real(t.TempDir()), nil}
	h.env = map[string]string{"HOME": h.dir}
	h.write("host/package.json", `{"name": "openclaw", "version": "2026.9.6"}`)
	h.write(bundledRoot+"README", "")
	return h
}

func (h home) getenv(name string) string { return h.env[name] }

func (h home) path(name string) string { return filepath.Join(h.dir, name) }

func (h home) check(err error) {
	h.Helper()
	if err != nil {
		h.Fatal(err)
	}
}

func (h home) write(name, content string) {
	h.check(os.MkdirAll(filepath.Dir(h.path(name)), 0o700))
	h.check(os.WriteFile(h.path(name), []byte(content), 0o600))
}

func (h home) link(name, target string) {
	h.check(os.MkdirAll(filepath.Dir(h.path(name)), 0o700))
	if err := os.Symlink(target, h.path(name)); err != nil {
		h.Skip(err)
	}
}

// plugin writes a plugin whose id is its folder's name. members is JSON5 for its manifest, and may override that.
func (h home) plugin(dir, members string) {
	h.write(dir+"/openclaw.plugin.json", fmt.Sprintf("{id: %q, configSchema: {type: 'object'}, %s}", filepath.Base(dir), members))
	h.write(dir+"/index.js", "throw new Error('discovery must not run this')")
}

// pack writes the plugin p, with the given members under "openclaw" in its package.json, and empty files.
func (h home) pack(members string, files ...string) {
	h.write("p/openclaw.plugin.json", `{"id": "p", "configSchema": {}}`)
	h.write("p/package.json", "{\n\"openclaw\": {"+members+"}}")
	for _, file := range files {
		h.write("p/"+file, "")
	}
}

func (h home) load(config string) *Snapshot {
	h.Helper()
	h.write(".openclaw/openclaw.json", config)
	s, err := Load(h.getenv, LoadOptions{SDK: h.path("host")})
	h.check(err)
	return s
}

func (h home) open(name string, options PathOptions) (*Snapshot, *diag.Diagnostic) {
	h.Helper()
	options.Getenv = h.getenv
	s, err := FromPath(h.path(name), options)
	problem, ok := errors.AsType[*diag.Diagnostic](err)
	if err != nil && (!ok || problem.Severity != diag.Error) {
		h.Fatalf("%#v is no error diagnostic", err)
	}
	return s, problem
}

func (h home) relative(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, h.dir+string(filepath.Separator)))
}

func (h home) parse(text string) *jsonedit.Value {
	document, err := jsonedit.Parse("test", text, jsonedit.JSON5)
	h.check(err)
	return document.Root
}

func (h home) equal(what string, got, want any) {
	h.Helper()
	if !reflect.DeepEqual(got, want) {
		h.Errorf("%s is %#v, want %#v", what, got, want)
	}
}

func ids(plugins []*Plugin) string {
	var list []string
	for _, p := range plugins {
		list = append(list, p.ID)
	}
	return strings.Join(list, " ")
}

func codes(diagnostics []*diag.Diagnostic) string {
	var list []string
	for _, d := range diagnostics {
		list = append(list, d.Code)
	}
	return strings.Join(list, " ")
}
