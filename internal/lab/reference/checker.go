package reference

import (
	"os/exec"
	"path/filepath"
)

// SurfaceData returns the path of a file in testdata/surface.
func (l *Lab) SurfaceData(name string) string {
	return filepath.Join(l.Repository, "testdata", "surface", name)
}

// Checker returns a command that prints the TypeScript checker's listing of the SDK in a folder.
func (l *Lab) Checker(home Home, sdk string) *exec.Cmd {
	return l.Script(home, sdk, l.SurfaceData("list-exports.mts"), l.Package(hostProject, "typescript"), sdk)
}
