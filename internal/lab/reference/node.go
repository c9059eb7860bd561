package reference

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// The oldest Node.js that the pinned OpenClaw accepts. Results are recorded with this major version alone.
const (
	nodeMajor = 24
	nodeMinor = 16
)

// provideNode finds a suitable Node.js, or installs one under dir.
func provideNode(dir string) (string, error) {
	node, missing := findNode(dir)
	if missing == nil {
		return node, nil
	}
	micromamba, err := exec.LookPath("micromamba")
	if err != nil {
		return "", missing
	}
	prefix := filepath.Join(dir, "node")
	fmt.Fprintln(os.Stderr, "Installing", prefix)
	if err := os.RemoveAll(prefix); err != nil {
		return "", err
	}
	create := exec.Command(micromamba, "create", "--yes", "--quiet", "--prefix", prefix,
		"--override-channels", "--channel", "conda-forge", fmt.Sprintf("nodejs==%d.%d.0", nodeMajor, nodeMinor))
	if err := runAloud(create); err != nil {
		return "", err
	}
	return findNode(dir)
}

func findNode(dir string) (string, error) {
	for _, candidate := range []string{"node", filepath.Join(dir, "node", "bin", "node")} {
		// A version manager's shim would not work with a scratch HOME, so ask for the program behind it.
		answer, err := exec.Command(candidate, "--print", "process.version + ' ' + process.execPath").Output()
		version, path, _ := strings.Cut(strings.TrimSpace(string(answer)), " ")
		if err == nil && suitableNode(version) {
			return path, nil
		}
	}
	return "", fmt.Errorf("the real OpenClaw needs Node.js %[1]d.%[2]d or a later %[1]d.x: put one on PATH, or install micromamba, which will then fetch it",
		nodeMajor, nodeMinor)
}

func suitableNode(version string) bool {
	var major, minor int
	_, err := fmt.Sscanf(version, "v%d.%d", &major, &minor)
	return err == nil && major == nodeMajor && minor >= nodeMinor
}
