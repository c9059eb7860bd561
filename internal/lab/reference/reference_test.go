package reference

import (
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOnlyLoopback(t *testing.T) {
	loopback := net.Interface{Name: "lo", Flags: net.FlagUp | net.FlagLoopback}
	if err := onlyLoopback([]net.Interface{loopback, {Name: "sit0"}}); err != nil {
		t.Errorf("loopback and an idle device: %v", err)
	}
	err := onlyLoopback([]net.Interface{loopback, {Name: "eth0", Flags: net.FlagUp}})
	if err == nil || !strings.Contains(err.Error(), "eth0") {
		t.Errorf("a live device gave %v, want a refusal that names it", err)
	}
}

func TestSuitableNode(t *testing.T) {
	for version, want := range map[string]bool{
		"v24.16.0": true, "v24.100.1": true, "v24.9.0": false, "v20.20.2": false, "v25.16.0": false, "": false,
	} {
		if got := suitableNode(version); got != want {
			t.Errorf("suitableNode(%q) = %v, want %v", version, got, want)
		}
	}
}

func TestResetLeavesOnlyUnbuiltFiles(t *testing.T) {
	lab := Lab{Repository: filepath.Join("..", "..", "..")}
	c, err := lab.Case("entry-flag")
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"--entry", "tools/second.ts"}; !slices.Equal(c.Args, want) {
		t.Errorf("arguments are %q, want %q", c.Args, want)
	}
	root := t.TempDir()
	if err := os.WriteFile(filepath.Join(root, "openclaw.plugin.json"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	if err := c.Reset(root); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]bool{"package.json": true, "openclaw.plugin.json": false, "expected": false} {
		if _, err := os.Stat(filepath.Join(root, name)); (err == nil) != want {
			t.Errorf("%s exists: %v, want %v", name, err == nil, want)
		}
	}
}
