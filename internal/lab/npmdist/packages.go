package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"openclaw/internal/program"
)

// A distribution is the packages of one version.
type distribution struct {
	repository, licenses, out, version string
	platforms                          []string
	compile                            func(platform, binary string) error
}

type fields = map[string]any

func (d distribution) write() error {
	if !semver.MatchString(d.version) {
		return fmt.Errorf("the version %q is not like 1.2.3 or 1.2.3-rc.1", d.version)
	}
	source := filepath.Join(d.repository, "internal", "lab", "npmdist", "toolkit")
	text, err := os.ReadFile(filepath.Join(source, "package.json"))
	var launcher fields
	if err := cmp.Or(err, json.Unmarshal(text, &launcher), os.MkdirAll(d.out, 0o750)); err != nil {
		return err
	}
	launcher["version"] = d.version
	binaries := fields{}
	for _, platform := range d.platforms {
		binaries[program.Package+"-"+platform] = d.version
		if err := d.packBinary(platform, launcher); err != nil {
			return err
		}
	}
	launcher["optionalDependencies"] = binaries
	return d.pack(launcher, func(dir string) error {
		return cmp.Or(os.CopyFS(dir, os.DirFS(source)), os.CopyFS(filepath.Join(dir, "docs"), os.DirFS(filepath.Join(d.repository, "docs"))))
	})
}

// packBinary takes the licence, the repository and the like from the launcher's package.
func (d distribution) packBinary(platform string, launcher fields) error {
	system, processor, _ := strings.Cut(platform, "-")
	pkg := maps.Clone(launcher)
	delete(pkg, "bin")
	delete(pkg, "keywords")
	maps.Copy(pkg, fields{
		"name": program.Package + "-" + platform, "description": "The binary of " + program.Package + " for " + platform + ".",
		"os": []string{system}, "cpu": []string{processor},
		// Yarn would otherwise keep the binary inside a zip file.
		"preferUnplugged": true,
	})
	// The file's name is the one that help and hints use.
	binary := program.Package
	if system == "win32" {
		binary += ".exe"
	}
	return d.pack(pkg, func(dir string) error {
		return cmp.Or(os.CopyFS(filepath.Join(dir, "licenses"), os.DirFS(d.licenses)), d.compile(platform, filepath.Join(dir, binary)))
	})
}

// pack archives a folder with the files that fill writes, the package.json, and our licence if there is one.
func (d distribution) pack(pkg fields, fill func(dir string) error) error {
	dir, err := os.MkdirTemp("", "npmdist")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := fill(dir); err != nil {
		return err
	}
	if license, err := os.ReadFile(filepath.Join(d.repository, "LICENSE")); err == nil {
		if err := os.WriteFile(filepath.Join(dir, "LICENSE"), license, 0o644); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(pkg, "", "  ")
	if err := cmp.Or(err, os.WriteFile(filepath.Join(dir, "package.json"), text, 0o644)); err != nil {
		return err
	}
	pack := exec.Command("npm", "pack", "--loglevel=error", dir)
	pack.Dir = d.out
	return run(pack)
}
