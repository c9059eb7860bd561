// Package scaffold starts a new plugin from a template.
package scaffold

import (
	"cmp"
	"path/filepath"
	"strings"
)

// Options say which plugin to make, and where.
type Options struct {
	ID string
	// Type is the name of one of Types. Empty means the first.
	Type string
	// Name is shown to people. Empty means the id's words, capitalised.
	Name string
	// Directory is the folder to fill. Empty means one named after the id.
	Directory string
	// Force allows a folder that is not empty. Files of the same names are replaced, and the others stay.
	Force bool
	// Toolkit is a version of our npm package, for the plugin's scripts and workflow to use. Empty means none.
	Toolkit string
	// DryRun checks everything and writes nothing.
	DryRun bool
}

// Result describes the new plugin.
type Result struct {
	// Root is the absolute path of its folder.
	Root  string
	Files []File
}

// A File is one file of the new plugin.
type File struct {
	// Path is relative to the root, with slashes.
	Path, Content string
	// Replaces says that the folder had a file at this path.
	Replaces bool
}

// Run makes a plugin. If it fails, it leaves nothing new behind.
func Run(options Options) (*Result, error) {
	id := strings.TrimSpace(options.ID)
	name := cmp.Or(options.Name, DefaultName(id))
	kind := cmp.Or(options.Type, Types()[0].Name)
	if err := cmp.Or(CheckID(id), checkName(name), checkType(kind)); err != nil {
		return nil, err
	}
	root, err := filepath.Abs(cmp.Or(options.Directory, id))
	if err != nil {
		return nil, err
	}
	files, err := render(kind, id, strings.TrimSpace(name), options.Toolkit)
	if err != nil {
		return nil, err
	}
	if err := survey(root, files, options.Force); err != nil {
		return nil, err
	}
	if !options.DryRun {
		if err := write(root, files); err != nil {
			return nil, err
		}
	}
	return &Result{Root: root, Files: files}, nil
}
