package reference

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

// hostProject holds the real OpenClaw and the tools that comparisons use.
const hostProject = "host"

// install is safe to run again, and from several checkouts at once.
func (l *Lab) install(projects []string) error {
	if err := os.MkdirAll(l.installDir, 0o755); err != nil {
		return err
	}
	unlock, err := lockFolder(l.installDir)
	if err != nil {
		return err
	}
	defer unlock()

	if l.Node, err = provideNode(l.installDir); err != nil {
		return err
	}
	for _, project := range projects {
		source := filepath.Join(l.Repository, "internal", "lab", "reference", "npm", project)
		if err := installProject(source, filepath.Join(l.installDir, project), l.Node); err != nil {
			return err
		}
	}
	return nil
}

// installProject makes target a copy of source with its locked packages installed.
func installProject(source, target, node string) error {
	lock, err := os.ReadFile(filepath.Join(source, "package-lock.json"))
	if err != nil {
		return err
	}
	// Written last, so that an interrupted install is done again.
	stamp := filepath.Join(target, "installed-lock.json")
	if installed, err := os.ReadFile(stamp); err == nil && bytes.Equal(installed, lock) {
		return nil
	}
	fmt.Fprintln(os.Stderr, "Installing", target)
	if err := os.RemoveAll(target); err != nil {
		return err
	}
	if err := os.CopyFS(target, os.DirFS(source)); err != nil {
		return err
	}
	npm := exec.Command("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error")
	npm.Dir = target
	npm.Env = append(os.Environ(), "PATH="+filepath.Dir(node)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if err := runAloud(npm); err != nil {
		return err
	}
	return os.WriteFile(stamp, lock, 0o644)
}
