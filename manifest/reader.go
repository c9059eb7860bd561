package manifest

import (
	"sync"

	"openclaw/internal/diag"
	"openclaw/internal/project/pluginpath"
)

// A Reader opens each folder's two files once, however often they are asked for. A nil one always opens them.
type Reader struct {
	manifests, packages sync.Map
}

// Manifest is Read.
func (r *Reader) Manifest(root string) (*Manifest, error) {
	if r == nil {
		return Read(root)
	}
	return once(&r.manifests, root, Read)
}

// Package is ReadPackage.
func (r *Reader) Package(root string) (*Package, error) {
	if r == nil {
		return ReadPackage(root)
	}
	return once(&r.packages, root, ReadPackage)
}

func once[File any](known *sync.Map, root string, read func(string) (*File, error)) (*File, error) {
	result, _ := known.LoadOrStore(pluginpath.Real(root), sync.OnceValues(func() (*File, error) { return read(root) }))
	file, err := result.(func() (*File, error))()
	if err != nil {
		// Each caller may reword its own copy.
		err = new(*diag.From(err, "unreadable-file"))
	}
	return file, err
}
