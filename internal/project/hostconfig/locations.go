// Package hostconfig finds and reads the config of an OpenClaw installation. It never writes it.
package hostconfig

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
)

// Locations are the absolute paths at which the host keeps its files.
type Locations struct {
	Home, State string
	// File is the config, which need not exist.
	File string
	// Installs holds the folders "extensions" and "npm".
	Installs string
	// Workspace is that of an agent whose config names none.
	Workspace string
}

// Locate works out the locations from the environment.
func Locate(getenv func(string) string) Locations {
	l := Locations{Home: cmp.Or(getenv("HOME"), getenv("USERPROFILE"))}
	variable := func(name string) string { return l.Resolve(getenv(name)) }
	l.Home = cmp.Or(variable("OPENCLAW_HOME"), l.Resolve(cmp.Or(l.Home, ".")))
	standard := filepath.Join(l.Home, ".openclaw")
	state, file := variable("OPENCLAW_STATE_DIR"), variable("OPENCLAW_CONFIG_PATH")
	l.State = cmp.Or(state, standard)
	l.File = cmp.Or(file, filepath.Join(l.State, "openclaw.json"))
	l.Installs = cmp.Or(state, filepath.Dir(l.File))
	l.Workspace = cmp.Or(variable("OPENCLAW_WORKSPACE_DIR"), filepath.Join(l.State, "workspace"))
	return l
}

// Resolve makes a path from the config or the environment absolute. A blank one gives "".
func (l Locations) Resolve(path string) string {
	if path = strings.TrimSpace(path); path == "" {
		return ""
	}
	if rest, found := strings.CutPrefix(path, "~"); found && (rest == "" || os.IsPathSeparator(rest[0])) {
		path = l.Home + rest
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

// Database is the SQLite file in which the host records what it installed.
func (l Locations) Database() string {
	return filepath.Join(l.State, "state", "openclaw.sqlite")
}
