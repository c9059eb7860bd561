// Package manifest reads a plugin's openclaw.plugin.json and package.json. It never runs the plugin's code.
package manifest

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// The names of the two files in a plugin's root.
const (
	FileName        = "openclaw.plugin.json"
	PackageFileName = "package.json"
)

const (
	maxManifestBytes = 256 << 10
	reservedID       = "node-mcp"
)

// A Manifest is an openclaw.plugin.json that holds an object.
type Manifest struct {
	JSON *jsonedit.Document
}

// Read reads the manifest in root, as JSON5. It returns nil if there is none.
func Read(root string) (*Manifest, error) {
	document, err := readObject(filepath.Join(root, FileName), jsonedit.JSON5, "plugin manifest")
	if document == nil {
		return nil, err
	}
	return &Manifest{document}, nil
}

// ID returns the plugin's id.
func (m *Manifest) ID() string {
	return strings.TrimSpace(m.JSON.Root.Get("id").Text())
}

// Check returns the reason for which the host refuses the manifest, or nil.
func (m *Manifest) Check() error {
	refuse := func(key, format string, args ...any) error {
		return diag.Errorf("invalid-manifest", format, args...).At(m.JSON.Position(m.JSON.Root.Get(key)))
	}
	switch {
	case len(m.JSON.Text) > maxManifestBytes:
		return refuse("", "plugin manifest is larger than the host's limit of %d bytes", maxManifestBytes)
	case m.ID() == "":
		return refuse("id", "plugin manifest requires id")
	case strings.EqualFold(m.ID(), reservedID):
		return refuse("id", "plugin manifest id %q is reserved by OpenClaw core", m.ID())
	case m.JSON.Root.Get("configSchema").Kind() != jsonedit.Object:
		return refuse("configSchema", "plugin manifest requires configSchema")
	}
	return m.checkSections()
}

func readObject(file string, syntax jsonedit.Syntax, description string) (*jsonedit.Document, error) {
	document, err := jsonedit.ReadFile(file, syntax)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, diag.From(err, "unreadable-file")
	case document.Root.Kind() != jsonedit.Object:
		return nil, diag.Errorf("malformed-json", "%s must be an object", description).At(document.Position(document.Root))
	}
	return document, nil
}
