// Package reference sets the real OpenClaw beside our binary, for comparisons and benchmarks.
// The product never imports it.
package reference

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// A Lab is what a comparison works with. Every path is absolute.
type Lab struct {
	// Repository is the root of this checkout.
	Repository string
	// Node is a Node.js that the real OpenClaw accepts.
	Node string
	// Binary is our program, built from this checkout.
	Binary string
	// Scratch is a folder that is removed when the run ends.
	Scratch string

	installDir string
}

// Main installs the real OpenClaw and any further projects of the npm folder, builds our binary, and starts this
// program again with loopback as its only network. There it calls run, whose exit code it returns.
//
// Isolating the whole program, and not each command, puts no wrapper into any measurement. It also means that
// whatever run needs from a registry must be one of the projects.
func Main(run func(*Lab) int, projects ...string) int {
	code, err := enter(run, projects)
	if err != nil {
		fmt.Fprintln(os.Stderr, "reference:", err)
		return 1
	}
	return code
}

// scratchVariable hands the scratch folder to the offline copy of the program, and so tells it that it is the copy.
const scratchVariable = "OPENCLAW_REFERENCE_SCRATCH"

func enter(run func(*Lab) int, projects []string) (int, error) {
	lab, err := locate()
	if err != nil {
		return 0, err
	}
	if scratch := os.Getenv(scratchVariable); scratch != "" {
		lab.useScratch(scratch)
		if err := startLoopback(); err != nil {
			return 0, err
		}
		if lab.Node, err = findNode(lab.installDir); err != nil {
			return 0, err
		}
		return run(lab), nil
	}

	if err := lab.install(append([]string{hostProject}, projects...)); err != nil {
		return 0, err
	}
	scratch, err := os.MkdirTemp("", "openclaw-reference-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	lab.useScratch(scratch)
	if err := lab.buildBinary(); err != nil {
		return 0, err
	}
	return rerunOffline(scratchVariable + "=" + scratch)
}

func locate() (*Lab, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return nil, fmt.Errorf("cannot ask go for the module's folder: %w", err)
	}
	repository, found := strings.CutSuffix(strings.TrimSpace(string(module)), string(filepath.Separator)+"go.mod")
	if !found {
		return nil, errors.New("run this inside the repository")
	}
	installDir := cmp.Or(os.Getenv("OPENCLAW_REFERENCE_DIR"), filepath.Join(".tools", "reference"))
	if !filepath.IsAbs(installDir) {
		installDir = filepath.Join(repository, installDir)
	}
	return &Lab{Repository: repository, installDir: installDir}, nil
}

func (l *Lab) useScratch(dir string) {
	l.Scratch = dir
	l.Binary = filepath.Join(dir, "openclaw")
}

func (l *Lab) buildBinary() error {
	build := exec.Command("go", "build", "-o", l.Binary, ".")
	build.Dir = l.Repository
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	return runAloud(build)
}

// Package returns the folder of a package that one of the npm projects installed.
func (l *Lab) Package(project, name string) string {
	return filepath.Join(l.installDir, project, "node_modules", name)
}

// SDK returns the folder of the real openclaw package.
func (l *Lab) SDK() string {
	return l.Package(hostProject, "openclaw")
}

// runAloud keeps a set-up step's output off stdout, which is for results.
func runAloud(command *exec.Cmd) error {
	command.Stdout, command.Stderr = os.Stderr, os.Stderr
	if err := command.Run(); err != nil {
		return fmt.Errorf("%s: %w", command, err)
	}
	return nil
}
