// Package confine decides what a plugin's code may see and change. Both engines ask it, so they follow the same rules.
package confine

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"openclaw/internal/engine/bridge"
	"openclaw/internal/project/pluginpath"
)

// Policy is what a session is kept from. The zero value keeps it from nothing.
type Policy struct {
	// HideHome makes the home folder look empty, apart from the plugin's project, its packages and the SDK.
	HideHome bool
	// HideSecrets leaves out the environment variables that may hold a secret.
	HideSecrets bool
	// Isolate gives the plugin a scratch home and temporary folder, and refuses it changes to other files, the network
	// and other programs. It implies HideHome.
	Isolate bool
	// Writable are further folders that an isolated plugin may change.
	Writable []string
}

// A Guard applies a policy to one session.
type Guard struct {
	Policy
	// obstructed is told what the plugin was refused, in words such as "it may not change /etc/hosts".
	obstructed func(obstacle string)
	// scratch takes the place of what is hidden. It is made when first needed.
	scratch string
	mutex   sync.Mutex
	view    *view
}

// New returns the guard of the plugin at root, a real path. sdk may be empty.
func New(policy Policy, root, sdk string, obstructed func(obstacle string)) (*Guard, error) {
	g := &Guard{Policy: policy, obstructed: obstructed, view: new(view)}
	if g.HideHome = g.HideHome || g.Isolate; !g.HideHome {
		return g, nil
	}
	g.scratch = filepath.Join(realTemp(), "openclaw-scratch-"+rand.Text())
	g.view, g.Writable = newView(root, sdk), []string{g.scratch}
	for _, dir := range policy.Writable {
		g.Writable = append(g.Writable, pluginpath.Real(dir))
	}
	g.view.shown = append(g.view.shown, g.Writable...)
	if !g.Isolate {
		return g, nil
	}
	return g, errors.Join(os.MkdirAll(g.scratchHome(), 0o700), os.MkdirAll(g.scratchTemp(), 0o700))
}

func (g *Guard) scratchHome() string { return filepath.Join(g.scratch, "home") }

func (g *Guard) scratchTemp() string { return filepath.Join(g.scratch, "tmp") }

// Close removes the scratch folder.
func (g *Guard) Close() {
	if g.scratch != "" {
		_ = os.RemoveAll(g.scratch)
	}
}

// Refuse notes that an isolated plugin tried something, such as "connect to example.com", and returns the error for it.
func (g *Guard) Refuse(code, action string) error {
	g.obstructed("it may not " + action)
	return &bridge.Error{Code: code, Message: fmt.Sprintf("%s: the plugin is confined, and may not %s", code, action)}
}

// AdmitModule reports whether the plugin may import a file. Code that it names by a relative path or as a package
// is part of it, wherever that lies.
func (g *Guard) AdmitModule(file string, byAbsolutePath bool) bool {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if !filepath.IsAbs(file) || g.view.visibilityOf(file) == visible {
		return true
	}
	if byAbsolutePath || !pluginpath.IsCode(file) {
		g.NoteHidden(file)
		return false
	}
	g.view.showPackage(file)
	return true
}
