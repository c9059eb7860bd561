package manifest

import (
	"path/filepath"
	"strings"

	"openclaw/internal/diag"
	"openclaw/internal/jsonedit"
)

// A Package is a package.json that holds an object.
type Package struct {
	JSON *jsonedit.Document
}

// ReadPackage reads the package.json in root. It returns nil if there is none.
func ReadPackage(root string) (*Package, error) {
	document, err := readObject(filepath.Join(root, PackageFileName), jsonedit.JSON, PackageFileName)
	if document == nil {
		return nil, err
	}
	return &Package{document}, nil
}

// Extensions returns the entries in openclaw.extensions, or none if the key is absent.
func (p *Package) Extensions() ([]string, error) {
	refuse := func(at *jsonedit.Value, format string, args ...any) ([]string, error) {
		return nil, diag.Errorf("invalid-extensions", "package.json openclaw"+format, args...).At(p.JSON.Position(at))
	}
	settings := p.JSON.Root.Get("openclaw")
	list := settings.Get("extensions")
	switch {
	case settings.Kind() > jsonedit.Null && settings.Kind() != jsonedit.Object:
		return refuse(settings, " must be an object")
	case list.Kind() <= jsonedit.Null:
		return nil, nil
	case list.Kind() != jsonedit.Array:
		return refuse(list, ".extensions must be an array")
	case list.Len() == 0:
		return refuse(list, ".extensions is empty")
	}
	entries := make([]string, list.Len())
	for i, item := range list.Items() {
		if entries[i] = strings.TrimSpace(item.Text()); entries[i] == "" {
			return refuse(item, ".extensions[%d] must be a non-empty string", i)
		}
	}
	return entries, nil
}
